"""Saves a finite .tmx again in every way that Tiled offers. It shares no code with the reader.

    for way in WAYS:
        path = save_as(way, source, tmp_path)

Each copy should give the same map, bit for bit. Images stay where they are.
"""

import base64
import gzip
import json
import zlib
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import zstandard

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
UNPACKERS = {"": bytes, "zlib": zlib.decompress, "gzip": gzip.decompress}
UNPACKERS["zstd"] = zstandard.decompress
LAYERS = {"layer": "tilelayer", **{tag: tag for tag in ("imagelayer", "objectgroup", "group")}}
TEXT_ATTRIBUTES = ("name", "type", "class", "version", "tiledversion", "source", "template")
FLAGS = ("visible", "locked", "infinite", "repeatx", "repeaty")


def save_as(way, source, folder):
    """Writes `source` under `folder` in one of the `WAYS`, and gives the new map's path."""
    name, *steps = WAYS[way]
    folder = Path(folder) / way
    folder.mkdir(parents=True)
    root = _load(Path(source))
    for step in steps:
        step(root, folder)
    path = _write(root, folder / name.format(Path(source).stem))
    if way == "bom_crlf":
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    return path


def _load(path):
    root = ElementTree.parse(path).getroot()
    for node in root.iter():
        for name in ("source", "template"):
            if node.get(name):
                node.set(name, (path.parent / node.get(name)).resolve().as_posix())
    return root


def _write(root, path):
    if path.suffix.endswith("j"):
        text = json.dumps({**_json(root), "type": root.tag}, indent=1, ensure_ascii=False)
        path.write_text(text, encoding="utf-8")
    else:
        ElementTree.ElementTree(root).write(path, "UTF-8", xml_declaration=True)
    return path


def _gids(data, node):
    if data.get("encoding") == "csv":
        return [int(gid) for gid in node.text.split(",")]
    if data.get("encoding") == "base64":
        packed = base64.b64decode(node.text)
        return np.frombuffer(UNPACKERS[data.get("compression", "")](packed), "<u4").tolist()
    return [int(tile.get("gid", 0)) for tile in node]


def _fill(node, gids, encoding, compression):
    if encoding == "csv":
        node.text = "\n" + ",\n".join(",".join(map(str, row)) for row in gids.tolist()) + "\n"
    elif encoding == "base64":
        node.text = base64.b64encode(PACKERS[compression](gids.tobytes())).decode()
    else:
        node.extend([Element("tile", {"gid": str(gid)} if gid else {}) for gid in gids.flat])


def _encode(root, _folder, encoding="csv", compression="", infinite=False):
    root.set("infinite", str(int(infinite)))
    for layer in root.iter("layer"):
        data = layer.find("data")
        gids = np.array(_gids(data, data), "<u4").reshape(-1, int(layer.get("width")))
        data.clear()
        stated = {"encoding": encoding, "compression": compression}
        data.attrib.update({name: value for name, value in stated.items() if value})
        if not infinite:
            _fill(data, gids, encoding, compression)
            continue
        gids = np.pad(gids, [(0, -side % 16) for side in gids.shape])
        for y in range(0, gids.shape[0], 16):
            for x in range(0, gids.shape[1], 16):
                if (part := gids[y : y + 16, x : x + 16]).any():
                    chunk = SubElement(data, "chunk", x=str(x), y=str(y), width="16", height="16")
                    _fill(chunk, part, encoding, compression)


def _embed_tilesets(root, _folder):
    for tileset in root.findall("tileset"):
        if tileset.get("source", "").endswith(".tsx"):
            loaded = _load(Path(tileset.attrib.pop("source")))
            tileset.attrib.update(loaded.attrib)
            tileset.extend(loaded)


def _export_tilesets(root, folder, name):
    _embed_tilesets(root, folder)
    for index, tileset in enumerate(root.findall("tileset")):
        if not tileset.get("source"):
            first_gid = tileset.attrib.pop("firstgid")
            path = _write(tileset, folder / name.format(index))
            tileset.clear()
            tileset.attrib.update(firstgid=first_gid, source=path.name)


def _make_templates(root, folder, suffix):
    """Wants external tilesets, as Tiled does. A template numbers its tileset from 1."""
    tilesets = sorted(root.findall("tileset"), key=lambda tileset: int(tileset.get("firstgid")))
    layers = [layer for top in root if top.tag in LAYERS for layer in top.iter("objectgroup")]
    for index, item in enumerate(item for layer in layers for item in layer.findall("object")):
        if item.get("template"):
            continue
        own = {name: item.attrib.pop(name) for name in ("id", "x", "y") if name in item.attrib}
        template = Element("template")
        if gid := int(item.get("gid", 0)):
            tileset = [one for one in tilesets if int(one.get("firstgid")) <= gid & 0xFFFFFFF][-1]
            SubElement(template, "tileset", firstgid="1", source=tileset.get("source"))
            item.set("gid", str(gid - int(tileset.get("firstgid")) + 1))
        template.append(item)
        path = _write(template, folder / f"object {index}{suffix}")
        item.clear()
        item.attrib.update(own, template=path.name)


def _group(root, _folder):
    outer = Element("group", name="outer", offsetx="16.5", offsety="-8")
    inner = SubElement(outer, "group", name="inner", offsetx="-16.5", offsety="8")
    for layer in [child for child in root if child.tag in LAYERS]:
        root.remove(layer)
        inner.append(layer)
    root.append(outer)


def _class_for_type(root, _folder):
    for node in (*root.iter("object"), *root.iter("tile")):
        if "type" in node.attrib:
            node.set("class", node.attrib.pop("type"))


def _json_value(name, text):
    if name in FLAGS:
        return text == "1"
    try:
        return text if name in TEXT_ATTRIBUTES else json.loads(text)
    except ValueError:
        return text


def _json_property(node):
    kind, value = node.get("type", "string"), node.get("value", node.text or "")
    if kind == "class":
        members = map(_json_property, node.iterfind("properties/property"))
        value = {member["name"]: member["value"] for member in members}
    elif kind == "list":
        value = [_json_property(item) for item in node]
    elif kind in ("int", "float", "bool", "object"):
        value = json.loads(value)
    return {**node.attrib, "type": kind, "value": value}


def _json_cells(data, node):
    return node.text.strip() if data.get("encoding") == "base64" else _gids(data, node)


def _json(node):
    out = {name: _json_value(name, text) for name, text in node.items()}
    for child in node:
        if child.tag == "properties":
            out["properties"] = [_json_property(each) for each in child]
        elif node.tag == "template" or child.tag == "tileoffset":
            out[child.tag] = _json(child)
        elif node.tag == "tile" and child.tag == "objectgroup":
            out["objectgroup"] = _json(child)
        elif child.tag in LAYERS:
            out.setdefault("layers", []).append({**_json(child), "type": LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object"):
            out.setdefault(child.tag + "s", []).append(_json(child))
        else:
            out.update(_json_part(child))
    return out


def _json_part(node):
    if node.tag == "image":
        size = {f"image{key}": int(node.get(key)) for key in ("width", "height") if node.get(key)}
        trans = {"transparentcolor": "#" + node.get("trans")} if node.get("trans") else {}
        return {"image": node.get("source"), **size, **trans}
    if node.tag == "data" and node.find("chunk") is not None:
        chunks = [{**_json(chunk), "data": _json_cells(node, chunk)} for chunk in node]
        return {**node.attrib, "chunks": chunks}
    if node.tag == "data":
        return {**node.attrib, "data": _json_cells(node, node) if node.text else []}
    if node.tag in ("polygon", "polyline"):
        pairs = (pair.split(",") for pair in node.get("points").split())
        return {node.tag: [{"x": float(x), "y": float(y)} for x, y in pairs]}
    if node.tag == "animation":
        return {"animation": [_json(frame) for frame in node]}
    if node.tag == "text":
        return {"text": {"text": node.text}}
    return {node.tag: True} if node.tag in ("point", "ellipse", "capsule") else {}


_base64 = partial(_encode, encoding="base64")
_tsx = partial(_export_tilesets, name="tiles {}.tsx")
_tsj = partial(_export_tilesets, name="tiles {}.tsj")
WAYS = {
    "csv": ("{}.tmx", _encode),
    "xml": ("{}.tmx", partial(_encode, encoding="")),
    "base64": ("{}.tmx", _base64),
    "zlib": ("{}.tmx", partial(_base64, compression="zlib")),
    "gzip": ("{}.tmx", partial(_base64, compression="gzip")),
    "zstd": ("{}.tmx", partial(_base64, compression="zstd")),
    "infinite": ("{}.tmx", partial(_encode, infinite=True)),
    "infinite_xml": ("{}.tmx", partial(_encode, encoding="", infinite=True)),
    "infinite_zstd": ("{}.tmx", partial(_base64, compression="zstd", infinite=True)),
    "json": ("{}.tmj", _encode, _embed_tilesets),
    "json_zlib": ("{}.tmj", partial(_base64, compression="zlib")),
    "json_infinite": ("{}.tmj", partial(_encode, infinite=True)),
    "embedded": ("{}.tmx", _embed_tilesets),
    "tsx": ("{}.tmx", _tsx),
    "tsj": ("{}.tmx", _tsj),
    "templates": ("{}.tmx", _tsx, partial(_make_templates, suffix=".tx")),
    "json_templates": ("{}.tmj", _encode, _tsj, partial(_make_templates, suffix=".tj")),
    "groups": ("{}.tmx", _group),
    "class_1_9": ("{}.tmx", _embed_tilesets, _class_for_type),
    "bom_crlf": ("{}.tmx", _encode),
    "größe 道": ("{}.tmx", partial(_export_tilesets, name="größe 道 {}.tsx")),
}
"""Each way's file name, then the changes that it makes."""
