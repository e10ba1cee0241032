"""For testing another implementation of the likelihood ratio against the exact one."""

from ps4.testing.audits import assert_matches_exact, audit
from ps4.testing.strategies import CaseControlTable, case_control_tables

__all__ = ["CaseControlTable", "assert_matches_exact", "audit", "case_control_tables"]
