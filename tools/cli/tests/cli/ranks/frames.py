"""frames.py DATASET: each table as pandas and Polars read it, with no options."""

import json
import sys
from pathlib import Path

import pandas
import polars

tables = {}
for table in Path(sys.argv[1]).iterdir():
    if any(table.glob("rank=*")):
        first, second = pandas.read_parquet(table), polars.read_parquet(table)
        assert list(first.columns) == second.columns and len(first) == len(second), table
        if "name" in second.columns:
            assert first["name"].dtype == "category" and second["name"].dtype == polars.Categorical, table
            assert sorted(first["name"].astype(str)) == sorted(second["name"].cast(str)), table
        if "duration_ns" in second.columns:
            assert first["duration_ns"].sum() == second["duration_ns"].sum(), table
        tables[table.name] = {"rows": len(first), "ranks": [first["rank"].nunique(), second["rank"].n_unique()]}
print(json.dumps(tables))
