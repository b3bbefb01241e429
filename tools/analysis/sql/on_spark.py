"""Runs job.sql on a cluster: spark-submit --master URL on_spark.py DATASET"""

import os
import sys
import warnings

import questions
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

# spark-submit prints them among the answers.
warnings.simplefilter("ignore")
given, spark = questions.arguments(), SparkSession.builder.appName("rocprof-rs").getOrCreate()
dataset = given.dataset if "://" in given.dataset else "file://" + os.path.abspath(given.dataset)


def query(sql: str) -> questions.Answer:
    result = spark.sql(sql)
    return result.columns, result.collect()


def keep(view: str) -> None:
    spark.table(view).localCheckpoint().createOrReplaceTempView(view)


try:
    for table in questions.TABLES:
        spark.read.parquet(f"{dataset}/{table}").createOrReplaceTempView(table)
    questions.answer(given, query, keep)
except AnalysisException as error:
    sys.exit(str(error))
