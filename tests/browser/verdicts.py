"""Prints the numbers of every exercise, and the verdict on its solution and on each known mistake."""

import zlib

import numpy as np

from course_utils import bank

np.seterr(all="ignore")
for exercise in bank.exercises().values():
    if "pandas" in exercise.libraries or "sklearn" in exercise.cell_code(exercise.solution):
        continue  # It comes from Pyodide's own distribution, and the tests reach no other host.
    for seed in (1, exercise.personal(1)):
        print(exercise.id, zlib.crc32(ascii(exercise.givens(seed)).encode()))
        for name, answer in [
            ("solution", exercise.posed(seed).solution),
            *exercise.wrong_answers(seed),
        ]:
            result = exercise.check_code(exercise.cell_code(answer), seed)
            print(exercise.id, name, result.status, result.mistake, result.near)
