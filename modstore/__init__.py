"""Find, explain and catalog gene modules in expression time series."""

from modstore.errors import InputError, ModstoreError, StoreError, UsageError
from modstore.store import Store
from modstore.version import __version__

__all__ = ["InputError", "ModstoreError", "Store", "StoreError", "UsageError", "__version__"]
