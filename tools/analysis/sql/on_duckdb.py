"""Runs job.sql on one machine: python on_duckdb.py DATASET"""

import glob
import sys

import duckdb
import questions

given, database = questions.arguments(), duckdb.connect()
database.execute("SET enable_progress_bar = false")


def query(sql: str) -> questions.Answer:
    result = database.execute(sql)
    return [column[0] for column in result.description], result.fetchall()


def keep(view: str) -> None:
    database.execute(f"CREATE TEMPORARY TABLE kept_{view} AS FROM {view}")
    database.execute(f"CREATE OR REPLACE TEMPORARY VIEW {view} AS FROM kept_{view}")


try:
    for table in questions.TABLES:
        files = f"{glob.escape(given.dataset)}/{table}/*/*.parquet"
        database.read_parquet(files, hive_partitioning=True).create_view(table)
    questions.answer(given, query, keep)
except duckdb.Error as error:
    sys.exit(str(error))
