"""slurm/submit without SLURM: its files, its scripts, and --local."""
import json
import re
import shutil
import signal
import time

import pytest

from programs import BUILD, PARADICE, SOURCE, run, run_json, start

SUBMIT = SOURCE / "slurm/submit"
COUNT = "[count]\nrun = paradice count --max-face 7\n"
SITE = f"programs = {BUILD}\nranks-per-node = 4\nmemory-per-node = 256G\n"


@pytest.fixture
def submit(tmp_path):
    """Runs it in tmp_path on a job's text. A real cluster's sinfo is kept out of the way."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sinfo").symlink_to(shutil.which("false"))

    def call(job, *options, site=SITE, status=0, launch=run, env=()):
        (tmp_path / "site").write_bytes(site.encode())
        (tmp_path / "a.job").write_bytes(job if isinstance(job, bytes) else job.encode())
        words = ["bash", "-c", 'PATH=$PWD/bin:$PATH exec "$@"', "bash", SUBMIT, "a.job", *options]
        extra = {"status": status} if launch is run else {}
        return launch(*words, env=dict(env, PARADICE_SITE="site"), cwd=tmp_path, **extra)
    return call


def directives(script):
    return dict(re.findall(r"^#SBATCH --([a-z-]+)=(.*)$", script, re.MULTILINE))


def record(folder, name):
    return json.loads((folder / f"runs/a/{name}.json").read_text())


@pytest.mark.parametrize("job", sorted((SOURCE / "jobs").glob("*.job")), ids=lambda path: path.stem)
def test_shipped_jobs_make_valid_scripts(submit, tmp_path, job):
    site = (SOURCE / "slurm/site.conf").read_text() + SITE
    script = submit(job.read_text(), "--dry-run", site=site).stdout
    assert script.count("#!/bin/bash") == job.read_text().count("\n[")
    run("bash", "-n", input=script)
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize("text", [
    "time = 1:00:00\r\n[count]\r\nrun = paradice count --max-face 7\r\n",
    'time = "1:00:00"\n[count]\nrun = "paradice count --max-face 7"\n',
    "\ufefftime = 1:00:00\r[count]\rrun = paradice count --max-face 7",
    "# A title\n\n  Time\t=\t'01:00:00' # it's an hour\n[ count ] # x\n"
    "\tnodes =\n\trun=paradice  count --max-face \"7\"  \n\n",
])
def test_files_as_people_save_them(submit, text):
    assert submit(text, "--dry-run").stdout == submit("time=1:00:00\n" + COUNT, "--dry-run").stdout


@pytest.mark.parametrize("text, message", [
    ("", "has no step"),
    ("node = 2\n" + COUNT, "a.job:1: unknown key 'node'; did you mean 'nodes'?"),
    (COUNT + "nodes = 0\n", "a.job:3: nodes = 0: expected a whole number"),
    (COUNT + "time = 4:00\n", "a.job:3: time = 4:00: expected a positive time"),
    (COUNT + "memory = 4\n", "a.job:3: memory = 4: expected a size"),
    (COUNT + "account = x\n", "a.job:3: 'account' belongs in the site file"),
    (COUNT + "run = paradice count\n", "a.job:3: 'run' is set twice"),
    (COUNT + COUNT, "a.job:3: there is already a step [count]"),
    (COUNT + "--sides 8\n", "a.job:3: expected 'key = value'"),
    (COUNT + "shards = 2\n", "only 'dice' and 'paley' can be split"),
    ("[../up]\n", "a.job:1: expected [name]"),
    ("[a]\nrun = ls -l\n", "needs 'run = paradice COMMAND"),
    ("[a]\nrun = paradice count 'x\n", "left open"),
    ("[a]\nrun = paradice count --sids 3\n", "--sids"),
    ("[a]\nrun = paradice count --checkpoint=x\n", "leave out --checkpoint=x"),
    ("[a]\nrun = paradice-verify dice {here}/absent\n", "cannot read the input"),
    ("[a]\nrun = paradice-verify dice site\n", "write {here}/site"),
    ("[a]\nrun = paradice-verify merge {shards} -o x\n", "an earlier step with shards"),
    (COUNT.replace("e c", "e\xa0c"), "a.job:2: an invisible character, U+00A0"),
    (COUNT.encode("utf-16"), "is not UTF-8"),
])
def test_mistakes_are_named_before_anything_is_queued(submit, text, message):
    assert message in submit(text, "--dry-run", status=2).stderr


def test_the_command_line_overrides_the_job_which_overrides_the_site(submit):
    def size(job, *options):
        found = directives(submit(job + COUNT, "--dry-run", *options, site=SITE + "nodes=3").stdout)
        return [found.get(key) for key in ("nodes", "ntasks", "time", "signal")]
    assert size("") == ["3", "12", "4:00:00", "B:USR1@600"]
    assert size("ranks = 5\ntime = 1-0:00:00\n") == [None, "5", "24:00:00", "B:USR1@600"]
    assert size("ranks = 5\n", "-N2", "-t", "6") == ["2", "8", "0:06:00", "B:USR1@120"]
    assert "--qos 'a b' count.sbatch" in submit(COUNT, "--qos", "a b", "--dry-run").stderr


def test_memory_and_nodes_come_from_the_plan(submit):
    job = "[a]\nrun = paradice count --sides 16\n"
    planned = int(run_json(PARADICE, "count", "--sides", 16, "--plan", "--ranks", 4)
                  ["bytes_per_rank"]) / 2**20
    asked = int(directives(submit(job, "--dry-run").stdout)["mem-per-cpu"][:-1])
    assert 1.2 * planned < asked < 1.3 * planned + 300
    small = SITE.replace("256G", f"{4 * asked - 1}M")
    assert directives(submit(job, "--dry-run", site=small).stdout)["nodes"] == "2"
    assert "more nodes" in submit(job, "--dry-run", "-N", 1, site=small, status=2).stderr
    assert "mem-per-cpu" not in submit(job, "--dry-run", "--mem=9G").stdout


def test_text_stays_text_in_the_script(submit, tmp_path):
    """The script is run, with a `module` that notes its words and a launcher that does too."""
    odd = "$(touch x) `touch x`; @@command \\ #*"
    (tmp_path / "launch").write_text('printf "%s\\n" "$NOTE" "$@" >>words; echo {}')
    site = SITE + (f"modules = m '{odd}'\nenvironment = 'NOTE={odd}'\n"
                   f"launcher = sh launch '{odd}'\n")
    module = {"BASH_FUNC_module%%": '() { printf "%s\\n" "$3" >words; }'}
    script = submit(f"[a]\nrun = paradice construct --paley 7 -o '{odd}'\n", "--dry-run",
                    site=site, env=module).stdout
    (tmp_path / "words").unlink()
    run("bash", "-c", script, cwd=tmp_path,
        env={"SLURM_JOB_ID": 1, "SLURM_JOB_NUM_NODES": 1, **module})
    assert (tmp_path / "words").read_text().splitlines().count(odd) == 4
    assert not (tmp_path / "x").exists()


def test_local_array_runs_only_what_is_left(submit, tmp_path):
    job = ("[prove]\nrun = paradice-verify paley 67 --players 5\nshards = 3\n"
           "[merge]\nrun = paradice-verify merge {shards} -o all.json\n")
    assert "verdict holds" in submit(job, "--local", "-n", 2).stdout
    assert record(tmp_path, "prove/2")["runs"][0]["ranks"] == 2
    (tmp_path / "runs/a/prove/1.json").unlink()
    assert "2 finished, 1 not started" in submit(job, "--status").stdout
    assert directives(submit(job, "--dry-run").stdout)["array"] == "1"


def test_a_changed_input_is_never_answered_from_the_old_record(submit, tmp_path):
    job = "[a]\nrun = paradice-verify dice '{here}/my dice' --players 2\n"
    (tmp_path / "my dice").write_text("2 4 9\n1 6 8\n3 5 7\n")
    assert "verdict holds" in submit(job, "--local").stdout
    (tmp_path / "my dice").write_text("1 2 3\n4 5 6\n7 8 9\n")
    assert "another job" in submit(job, "--local", status=2).stderr
    assert record(tmp_path, "a.old-1")["result"]["verdict"] == "holds"
    assert "verdict refuted" in submit(job, "--local", "--directory", "b").stdout


def test_local_pauses_are_resumed_up_to_the_limit(submit, tmp_path):
    job = "max-runs = 2\n" + COUNT.replace("7", "7 --time-limit 0")
    assert "'max-runs'" in submit(job, "--local", status=3).stderr
    assert "count 9780" in submit(COUNT, "--local").stdout
    assert record(tmp_path, "count")["runs"][0]["resumed_from"]


def test_a_signal_saves_and_pauses(submit, tmp_path):
    job = "[a]\nrun = paradice construct --paley 43 --budget 600 --checkpoint-every 0 -o dice\n"
    process = submit(job, "--local", "-n", 2, launch=start)
    while process.poll() is None and not any(tmp_path.glob("runs/a/*/a/generation-??????")):
        time.sleep(0.02)
    process.send_signal(signal.SIGUSR1)
    assert "a: paused" in process.communicate(timeout=100)[0]
    assert process.returncode == 75
