"""Every kind of record that a game can hold."""

from rules.drama.bank import Detail
from rules.drama.bid import Bid
from rules.drama.contests import Contest
from rules.drama.fudging import RankTest
from rules.dramatic.task import Task
from rules.sheets.character import Character
from rules.stunts import Stunt
from rules.table import Seat, Table

AnyRecord = Table | Seat | Character | Stunt | Task | Bid | RankTest | Contest | Detail
