"""The one step in front of pytmx: any Tiled file in, the plain TMX that pytmx reads rightly out."""
