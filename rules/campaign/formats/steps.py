"""Bringing stored records up to this release's format. Databases and exports both go through here."""

from rules.campaign.formats.to_2 import Json, entry_in_format_2, record_in_format_2
from rules.campaign.formats.to_3 import entry_in_format_3, record_in_format_3

FORMAT = 3


def upgrade_record(record: Json, format: int) -> list[Json]:
    """Converts a record from `format` to the next format. It comes first, and then any that were part of it."""
    if format == 1:
        return [record_in_format_2(record)]
    return record_in_format_3(record)


def upgrade_entry(entry: Json, format: int) -> Json:
    """Converts an entry of the log from `format` to the next format."""
    if format == 1:
        return entry_in_format_2(entry)
    return entry_in_format_3(entry)
