"""How tracks come and go: what can be dropped on the window, and packing one for a friend."""

from functools import partial

from game.export.folder import export_folder
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.shell import Shell
from game.tracks.map_watcher import Track
from maps.course import Course
from maps.drawing import title_of
from maps.packing.pack_file import ENDING, packed
from store.files import write_bytes
from store.growing import unused
from store.names import file_stem

LONGEST_STEM = 50
HOW = (
    "To race round your own town, record a lap with your phone and drop the GPX file on this"
    " window. A Google Earth path, an OpenStreetMap export, a drawing (SVG), a MegaMek board or"
    " a track that a friend has packed works too."
)


def ask_about_tracks(shell: Shell, track: Track) -> None:
    packable = [track] if isinstance(track, Course) else []
    answers = {f"Pack {each.title} to share": partial(share, shell, each) for each in packable}
    shell.open(QuestionDialog(shell, "Import or share a track", HOW, answers, "Close"))


def share(shell: Shell, course: Course) -> None:
    """The file is named after the track, and writes over nothing."""
    stem = file_stem(title_of(course.document)[:LONGEST_STEM], "Track")
    with showing_file_errors(shell):
        write_bytes(path := unused(export_folder() / f"{stem}{ENDING}"), packed(course.document))
        shell.messages.add(f"Send this file, to be dropped on a friend's window: {path}")
