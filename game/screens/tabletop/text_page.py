"""A page to read over a game: a log, a record sheet or the animals' cards."""

from game.input.actions import Action, Press
from game.shell import Screen
from game.ui.prompts import Prompt, for_press


class TextPageScreen(Screen):
    closed_by = frozenset({Action.CONFIRM})
    """These close it as Back does, unless a prompt has them."""

    def prompts(self) -> list[Prompt]:
        return [Prompt("Back", (Action.BACK,), self.back)]

    def press(self, press: Press) -> None:
        if prompt := for_press(self.prompts(), press):
            prompt.run()
        elif press & self.closed_by:
            self.back()

    def update(self, dt_s: float) -> None:
        """Time stands still."""
