"""Speed and quality beside other tools. Run `python -m benchmarks [NAME]...`."""
