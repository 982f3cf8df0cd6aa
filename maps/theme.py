"""The themes that a map may name. A theme changes how it looks and never how it races."""

from enum import StrEnum

THEME_PROPERTY = "theme"


class Theme(StrEnum):
    PARK = "park"
    DESERT = "desert"
    SNOW = "snow"
    CITY = "city"
    COAST = "coast"
    AUTUMN = "autumn"


THEMES = {theme.value: theme for theme in Theme}
