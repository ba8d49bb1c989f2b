"""Tables of counts, and the options that a row stands for."""
import csv

from programs import SOURCE


def table(path):
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


KNOWN = table(SOURCE / "tests/count/known_coefficients.tsv")
A121228 = {int(row["sides"]): row["count"]
           for row in table(SOURCE / "tests/count/known_a121228.tsv")}


def options_of(row):
    wins = [] if row["min_wins"] == "-" else ["--min-wins", row["min_wins"]]
    return ["--dice", row["dice"], "--sides", row["sides"], "--ties", row["ties"], *wins]
