"""What a replay of any mode says happened: its result and its events. No frame is unpacked."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import msgspec

from race.replay import format as fmt
from race.replay import prose
from race.simulate import ALWAYS_COUNTED
from rules.events import Event
from rules.phrases import Phrase
from store.blocks import Block, BlockFile
from store.vetting import Sizes, blaming, require, vet

EventKinds = Mapping[str, type[Event]]


class Span(NamedTuple):
    """The part of one chunk that stands: a rewind overrules its steps after `last`."""

    first: int
    last: int
    stored_last: int
    data: Block
    note: Block


class _Tagged(msgspec.Struct):
    kind: str


def event_kinds(*modules: ModuleType) -> dict[str, type[Event]]:
    """The events that these modules name, by tag. The last module to use a tag has it."""
    found = (each for module in modules for each in vars(module).values())
    kinds = (each for each in found if isinstance(each, type) and issubclass(each, Event))
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def read_head(file: BlockFile) -> fmt.Head:
    with blaming(file.path, "the heading"):
        head = msgspec.msgpack.decode(file.needed(fmt.HEAD), type=fmt.Head)
        vet(head)
    return head


def read_note(file: BlockFile, block: Block) -> fmt.ChunkNote:
    with blaming(file.path, f"byte {block.offset}"):
        note = msgspec.msgpack.decode(file.read(block), type=fmt.ChunkNote)
        require(note.first <= note.last, "a chunk ends before it begins")
        vet(note.seconds, "seconds")
    return note


def read_results(file: BlockFile, note: fmt.ChunkNote) -> fmt.PlainResults:
    with blaming(file.path, "the results"):
        results = msgspec.msgpack.decode(note.results, type=fmt.PlainResults)
        vet(results, "a result")
        for result in results:
            if isinstance(result.get("reason"), list):
                vet(reason := msgspec.convert(result["reason"], Phrase))
                result["reason"] = reason.capitalised
        plain: fmt.PlainResults = msgspec.json.decode(msgspec.json.encode(results))
    return plain


class ReplayReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = file = BlockFile(path, fmt.REPLAY)
        self.head = read_head(file)
        self.cut_off = file.last(fmt.END) is None
        """It has no proper end: the race was left, the game or disk failed, or it is damaged."""
        self.spans: list[Span] = []
        for data, block in pairwise(file.blocks):
            if (data.tag, block.tag) == (fmt.DATA, fmt.NOTE):
                self.last_note = note = read_note(file, block)
                self._overrule(note.first)
                self.spans.append(Span(note.first, note.last, note.last, data, block))
        if not self.spans:
            raise file.too_short()
        self.first, self.last = self.spans[0].first, self.spans[-1].last

    @property
    def warning(self) -> str | None:
        if not self.cut_off:
            return None
        seconds = max(self.last_note.seconds, 0)
        end = f"{seconds:.1f} s" if self.head.mode == fmt.REAL_TIME else f"turn {seconds:g}"
        return f"This replay is cut off; it plays as far as {end}."

    def span_at(self, step: int) -> Span:
        return self.spans[max(bisect_right(self.spans, step, key=lambda span: span.first) - 1, 0)]

    @cached_property
    def counts(self) -> Counter[str]:
        """How many there are of each kind of event, even kinds that this release lacks."""
        counts = Counter(dict.fromkeys(ALWAYS_COUNTED, 0))
        counts.update(kind for _, kind, _ in self._listed(self.first, self.last))
        return counts

    def summary(self) -> dict[str, Any]:
        """The summary that `hairpin sim --json` gives."""
        results = read_results(self.file, self.last_note)
        seconds = round(self.last_note.seconds, 3)
        return {
            "mode": self.head.mode,
            "map": self.head.map,
            "seed": self.head.seed,
            "laps": self.head.laps,
            "seconds": seconds if self.head.mode == fmt.REAL_TIME else int(seconds),
            "results": [{k: v for k, v in each.items() if k != "index"} for each in results],
            "events": dict(self.counts),
            "cut_off": self.cut_off,
        }

    def typed_events(self, after: int, until: int, kinds: EventKinds, sizes: Sizes) -> list[Event]:
        """The events of the steps after one, up to and with another. Other kinds are skipped."""
        events = []
        with blaming(self.path, "the events"):
            for _, kind, raw in self._listed(after, until):
                if kind in kinds:
                    events.append(event := prose.decode(raw, kinds[kind]))
                    vet(event, sizes=sizes)
        return events

    def _listed(self, after: int, until: int) -> Iterator[tuple[int, str, msgspec.Raw]]:
        begin = bisect_right(self.spans, after, key=lambda span: span.last)
        end = bisect_left(self.spans, until, key=lambda span: span.first)
        for span in self.spans[begin:end]:
            listed = read_note(self.file, span.note).events
            with blaming(self.path, "the events"):
                for step, raw in msgspec.msgpack.decode(listed, type=list[tuple[int, msgspec.Raw]]):
                    if after < step <= min(until, span.last):
                        yield step, msgspec.msgpack.decode(raw, type=_Tagged).kind, raw

    def _overrule(self, first: int) -> None:
        spans = self.spans
        while spans and spans[-1].first > first:
            spans.pop()
        if spans and spans[-1].last > first:
            spans[-1] = spans[-1]._replace(last=first)
