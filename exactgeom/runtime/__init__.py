"""What long computations need: progress reports, parallel workers, and a pause of Python's cycle collector."""
