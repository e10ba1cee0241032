"""A table of counts in, and the same table with its evidence out."""

from ps4.batch.run import Batch, read_batch
from ps4.batch.settings import Settings
from ps4.batch.wording import Tally
from ps4.batch.writers import write_batch

__all__ = ["Batch", "Settings", "Tally", "read_batch", "write_batch"]
