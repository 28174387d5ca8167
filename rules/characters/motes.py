"""Personal and peripheral motes: how many there are, and which are spent or regained first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.characters.beings import ExaltType
from rules.core.durations import HOUR
from rules.core.records import Count, Id, Value

REGAINED_AWAKE = 4  # motes an hour
REGAINED_ASLEEP = 8
ANIMA = {  # by the least peripheral motes spent in a scene
    1: "the caste mark glitters",
    4: "the caste mark burns",
    8: "an aura",
    11: "a bonfire",
    16: "the totem",
}


def usual_sizes(exalt: str, essence: int, willpower: int, virtues: Sequence[int]) -> tuple[int, int]:
    """Returns the personal and the peripheral pool. `virtues` are the ratings, highest first."""
    match exalt:
        case ExaltType.SOLAR | ExaltType.ABYSSAL | ExaltType.INFERNAL:
            return 3 * essence + willpower, 7 * essence + willpower + sum(virtues)
        case ExaltType.LUNAR:
            return essence + 2 * willpower, 4 * essence + 2 * willpower + 4 * virtues[0]
        case ExaltType.SIDEREAL:
            return 2 * essence + willpower, 6 * essence + willpower + sum(virtues)
        case ExaltType.DRAGON_BLOODED:
            return essence + willpower, 4 * essence + willpower + sum(virtues[:2])
        case ExaltType.ALCHEMICAL:
            return 3 * essence + willpower, 5 * essence + 3 * willpower + 2 * virtues[0]
    return 0, 0


class MotesUsed(Value, frozen=True, tag="MotesUsed"):
    """Motes spent and committed. A sheet stores these, not what is left, so a new maximum needs no adjusting."""

    personal: Count = 0
    peripheral: Count = 0
    committed: Count = 0  # to artifacts
    anima: Count = 0  # peripheral motes spent this scene
    part_regained: Count = 0  # towards the next mote, in 3,600ths of one


class Commitment(Value, frozen=True, tag="Commitment"):
    """The motes that a lasting Charm holds. There is one for every such Charm in use, even a free one."""

    charm: str
    on: Id  # the character who bears it
    personal: Count = 0
    peripheral: Count = 0


@dataclass(frozen=True)
class MotePool:
    size: int
    committed: int
    left: int

    @property
    def room(self) -> int:
        """The most that it can hold while its commitments last."""
        return self.size - self.committed

    def __str__(self) -> str:
        return f"{self.left}/{self.size}"


@dataclass(frozen=True)
class Motes:
    """A character's motes. One with a single pool has it as personal, and no peripheral."""

    personal_size: int
    peripheral_size: int
    used: MotesUsed
    commitments: Sequence[Commitment] = ()

    @property
    def committed(self) -> int:
        """The motes that are committed to artifacts and to Charms."""
        return self.used.committed + sum(each.personal + each.peripheral for each in self.commitments)

    @cached_property
    def pools(self) -> tuple[MotePool, MotePool]:
        """The personal pool and the peripheral. An artifact draws on peripheral first."""
        for_charms = sum(each.personal for each in self.commitments)
        # Whatever one pool is too small to hold is held by the other.
        personal_committed = min(self.personal_size, max(for_charms, self.committed - self.peripheral_size))
        peripheral_committed = min(self.peripheral_size, self.committed - personal_committed)
        personal = self.personal_size - personal_committed - self.used.personal
        peripheral = self.peripheral_size - peripheral_committed - self.used.peripheral
        # If more was spent from one pool than it holds, the rest comes out of the other.
        personal_overspent = max(0, -personal)
        peripheral_overspent = max(0, -peripheral)
        return (
            MotePool(self.personal_size, personal_committed, max(0, personal - peripheral_overspent)),
            MotePool(self.peripheral_size, peripheral_committed, max(0, peripheral - personal_overspent)),
        )

    @property
    def size(self) -> int:
        return self.personal_size + self.peripheral_size

    @property
    def room(self) -> int:
        return sum(pool.room for pool in self.pools)

    @property
    def left(self) -> int:
        return sum(pool.left for pool in self.pools)

    def leaving(self, personal_left: int, peripheral_left: int) -> MotesUsed:
        """Returns what to store, for each pool to have this many left."""
        personal, peripheral = self.pools
        return self.used.but(
            personal=personal.room - personal_left, peripheral=peripheral.room - peripheral_left
        )

    def holding(self, total: int) -> MotesUsed:
        """Returns what to store, to have `total` left. Personal is spent first, and peripheral is refilled first."""
        personal, peripheral = self.pools
        if total < self.left:
            peripheral_left = min(peripheral.left, total)
        else:
            peripheral_left = min(peripheral.room, total - personal.left)
        return self.leaving(total - peripheral_left, peripheral_left)

    def spending(self, motes: int, peripheral_first: int = 0) -> MotesUsed:
        """Returns what to store after spending these. Personal goes first, so that nobody flares by accident."""
        personal, peripheral = self.pools
        from_peripheral = max(motes - personal.left, min(peripheral_first, peripheral.left))
        used = self.leaving(personal.left - (motes - from_peripheral), peripheral.left - from_peripheral)
        return used.but(anima=used.anima + from_peripheral)

    def after(self, seconds: int, asleep: bool) -> MotesUsed:
        """Returns what to store, once this much story time has passed."""
        if self.left == self.room:
            return self.used
        rate = REGAINED_ASLEEP if asleep else REGAINED_AWAKE
        regained, part = divmod(self.used.part_regained + seconds * rate, HOUR)
        if self.left + regained >= self.room:
            return self.holding(self.room).but(part_regained=0)
        return self.holding(self.left + regained).but(part_regained=part)

    @property
    def anima(self) -> str:
        """What the anima shows, as in 'the caste mark burns'. It is empty while there is none."""
        reached = [shows for least, shows in ANIMA.items() if self.used.anima >= least]
        if not reached:
            return ""
        return reached[-1]

    def __str__(self) -> str:
        personal, peripheral = self.pools
        parts = [f"Motes {personal}"]
        if peripheral.size:
            parts = [f"Personal {personal}", f"Peripheral {peripheral}"]
        if self.committed:
            parts.append(f"{self.committed} committed")
        return " · ".join(parts)
