from rules.dice import Dice


class Scripted(Dice):
    """Dice that fall as a test says, and fail it if one more is thrown."""

    faces: tuple[int, ...] = ()

    def die(self):
        self.thrown += 1
        return self.faces[self.thrown - 1]


def scripted(*faces):
    return Scripted(0, faces=faces)
