"""Falls, full dodges and ordeals."""

from rules.prowess.falls import Fall
from rules.prowess.feats import FullDodge
from rules.prowess.ordeals import Ordeal
from rules.rolls.lifecycle import OpenRollLifecycle

LIFECYCLES = (OpenRollLifecycle(Fall), OpenRollLifecycle(FullDodge), OpenRollLifecycle(Ordeal))
