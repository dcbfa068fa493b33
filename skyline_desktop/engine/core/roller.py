"""Where dice come from. The rules never roll by themselves: they ask the roller that they were given."""

from collections import Counter
from hashlib import blake2b
from random import Random

from skyline_desktop.dice import Dice
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.model.commands import Faces, Purpose


class Roller:
    """``key`` tells one roll of a step from another."""

    def generator(self, key: str) -> Random:
        raise NotImplementedError

    def roll(self, key: str, purpose: Purpose, dice: Dice) -> int:
        return dice.roll(self.generator(key))


class SeededRoller(Roller):
    """Each roll has dice of its own, so that changing one part of a preview leaves the other rolls alone."""

    def __init__(self, seed: int, position: int) -> None:
        self._seed = seed
        self._position = position

    def generator(self, key: str) -> Random:
        return seeded(self._seed, self._position, key)


class StreamRoller(Roller):
    """One stream for every roll. It is the quickest, for playing a fight many times."""

    def __init__(self, stream: Random) -> None:
        self._stream = stream

    def generator(self, key: str) -> Random:
        return self._stream


class ScriptedRoller(Roller):
    """Shows the faces that a script gives, and leaves the other dice to another roller."""

    def __init__(self, faces: Faces, otherwise: Roller) -> None:
        self._faces = {name: (given,) if isinstance(given, int) else given for name, given in faces.items()}
        self._otherwise = otherwise
        self._used: Counter[Purpose] = Counter()

    def generator(self, key: str) -> Random:
        return self._otherwise.generator(key)

    def roll(self, key: str, purpose: Purpose, dice: Dice) -> int:
        if not self._faces.get(purpose):
            return self._otherwise.roll(key, purpose, dice)
        if purpose != "damage":
            # The face as it is read, so that a d100 can show 00.
            return self._next(purpose)
        total = dice.bonus
        for count, sides in dice.groups:
            shown = sum(min(sides, within(self._next(purpose), "A face", 1)) for _ in range(abs(count)))
            total += shown if count > 0 else -shown
        return total

    def _next(self, purpose: Purpose) -> int:
        faces = self._faces[purpose]
        self._used[purpose] += 1
        return faces[min(self._used[purpose], len(faces)) - 1]


def seeded(*ingredients: object) -> Random:
    digest = blake2b(repr(ingredients).encode(errors="replace"), digest_size=8).digest()
    return Random(int.from_bytes(digest))
