"""`make bench`: each figure beside what it is measured against. docs/performance.md has the method."""
