"""The benchmark's own honesty. Nothing here needs a peer library or depends on a time."""

import sys
from pathlib import Path

import esper
import pytest
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[2]))
from tools.bench import measure, races
from tools.bench.__main__ import parse, write_docs
from tools.bench.lab import Failure, Lab
from tools.bench.ours import calls, contenders, deeds, features, files, scripting
from tools.bench.peers import by_esper, by_numpy
from tools.bench.report import Race, Report
from tools.bench.scenes import SCENES

from tumble.world.builtin import KINDS
from tumble.world.builtin_deeds import DEEDS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class FakeLab(Lab):
    """Answers with the given milliseconds for each 100 movers."""

    peers_python = None

    def __init__(self, idle=(), **paces):
        super().__init__()
        self.idle, self.paces = idle, paces

    def run(self, job, python, env, module, name, count, seconds, rasterise):
        who = module.rpartition(".")[2].replace("by_", "").replace("contenders", "tumble")
        work = {"hits": 0 if who in self.idle else 500}
        ms = self.paces.get(who, 1) * count / 100
        return {"ms": ms, "stretches": [ms], "peak": count * 1000, "resident": 0, "work": work}


def race(scene, **lab):
    report = Report()
    races.simulate(scene, FakeLab(**lab), report)
    return report, {verdict.what: verdict for verdict in report.verdicts}


@pytest.mark.parametrize(
    ("name", "events"),
    [("swarm", ["bounces"]), ("crowd", ["landings", "falls", "wraps"]), ("bullets", ["hits", "wraps"])],
)
def test_the_level_does_the_same_work_as_the_hand_written_loop(name, events):
    scene = SCENES[name](100)
    work = {"Tumble": measure.observe(name, scene, getattr(contenders, name.title())(scene))}
    esper.switch_world(f"bench {name}")
    work["esper"] = measure.observe(name, scene, getattr(by_esper, name.title())(scene))
    work["NumPy"] = measure.observe(name, scene, getattr(by_numpy, name.title())(scene))
    assert all(work["Tumble"][event] > 200 for event in events)
    assert measure.disagreements(work) == {}


def test_a_crowd_with_no_ledges_is_caught():
    scene, bare = SCENES["crowd"](100), SCENES["crowd"](100)
    bare.fixed = []
    honest, idle = (measure.observe("crowd", scene, contenders.Crowd(level)) for level in (scene, bare))
    assert list(measure.disagreements({"a": honest, "b": honest, "idle": idle})) == ["idle"]


def test_the_crowd_has_about_one_tile_for_two_walkers():
    assert len(SCENES["crowd"](10_000).tiles()) == pytest.approx(5_000, rel=0.05)


def test_a_target_is_judged_against_the_fastest_peer_that_does_the_whole_scene():
    _, verdicts = race("bullets", tumble=0.1, pygame=0.45, pymunk=0.01, numpy=0.01)
    assert verdicts["bullets at 1,000"].met
    assert not verdicts["bullets at 10,000"].met
    assert "pygame-ce" in verdicts["bullets at 10,000"].measured
    assert not race("swarm", tumble=0.1, pymunk=0.01)[1]["swarm at 100"].met


def test_the_swarm_is_also_judged_against_numpy():
    for numpy, met in ((0.011, True), (0.009, False)):
        verdicts = race("swarm", tumble=0.01, numpy=numpy)[1]
        assert verdicts["swarm at 10,000"].met
        assert verdicts["swarm at 10,000, against NumPy"].met == met


def test_a_target_is_met_only_by_the_whole_spread():
    report = Report()
    for slowest in (1.0, 1.1):
        report.speedup(Race("work", [0.5, 0.6, slowest], "peer", [2, 3, 4]), 2)
        report.at_most(Race("work", [0.5, 0.6, slowest], "peer", [2, 3, 4]), 0.5)
    assert [verdict.met for verdict in report.verdicts] == [True, True, False, False]
    assert "(2.00 to 8.00)" in report.verdicts[0].measured


def test_a_contender_that_skips_its_work_gets_no_time():
    report, verdicts = race("bullets", idle=["tumble"], tumble=0.001)
    assert verdicts == {}
    assert "bullets at 100, Tumble did other work" in report.failures[0]


def test_a_peer_too_slow_for_a_size_is_said_to_be_left_out():
    report, _ = race("swarm", tumble=0.01, esper=0.1, pygame=0.1, pymunk=0.1, numpy=0.1)
    assert [row.count("left out") for row in report.tables[0].rows] == [0, 0, 0, 1]


def test_a_job_that_crashes_is_a_failure_with_its_cause():
    with pytest.raises(Failure, match="nothing happened"):
        Lab().run("measure:require", done=False, what="nothing happened")


def test_writing_the_docs_replaces_only_the_marked_region(tmp_path):
    page = tmp_path / "performance.md"
    page.write_text("Before\n<!-- bench: begin -->\nstale\n<!-- bench: end -->\nAfter\n", encoding="utf-8")
    report, _ = race("swarm", tumble=0.1)
    for _ in range(2):
        write_docs(report, "From a test.", tmp_path)
    text = page.read_text(encoding="utf-8")
    assert text.startswith("Before\n") and text.endswith("After\n") and "stale" not in text
    assert text.count("From a test.") == 1 and "swarm at 10,000" in text and "missed" not in text
    with Image.open(tmp_path / "images" / "performance.png") as chart:
        assert (0xD9, 0x48, 0x0F) in {color for _, color in chart.getcolors(1 << 24)}


def test_an_unknown_part_is_refused_with_the_choices(capsys):
    with pytest.raises(SystemExit):
        parse(["swam"])
    assert "swarm" in capsys.readouterr().err


@pytest.mark.parametrize("name", [name for name in features.FEATURES if "drawing" not in name])
def test_each_feature_level_loads_and_its_feature_acts(name):
    features.prepare(name, 10)


@pytest.mark.parametrize("name", [name for name in features.FEATURES if "drawing" in name])
def test_each_feature_that_is_drawn_shows(name, screenshot):
    features.prepare(name, 10)


def test_every_built_in_component_has_a_feature_with_many_of_it():
    worlds = [files.load(feature.level(20)) for feature in features.FEATURES.values()]
    lacking = [key for key, kind in KINDS.items() if all(len(list(w.query(kind.type))) < 10 for w in worlds)]
    assert lacking == []


def test_a_feature_that_does_nothing_is_caught(monkeypatch):
    monkeypatch.setattr(features.FEATURES["paths"], "level", lambda count: features.things(count))
    with pytest.raises(measure.NoWork):
        features.prepare("paths", 10)


@pytest.mark.parametrize("name", scripting.WORKS)
def test_each_work_of_a_games_own_python_has_its_effect(name):
    assert len(scripting.measure([name], count=30, seconds=1e-6)[name]) == 5


def test_a_work_that_does_nothing_is_caught(monkeypatch):
    idle = scripting.write_angle(30)._replace(run=lambda inputs: sum(range(1000)))
    monkeypatch.setitem(scripting.WORKS, "idle", lambda count: idle)
    with pytest.raises(measure.NoWork):
        scripting.measure(["idle"], count=30, seconds=1e-6)


def test_every_built_in_deed_is_timed():
    assert list(deeds.DEEDS) == list(DEEDS)


@pytest.mark.parametrize("name", deeds.DEEDS)
def test_each_deed_has_its_effect_again_and_again(name):
    assert deeds.microseconds(deeds.DEEDS[name](10), seconds=1e-6) > 0


@pytest.mark.parametrize("name", deeds.DEEDS)
def test_a_deed_that_is_not_done_is_caught(name, monkeypatch):
    monkeypatch.setitem(deeds.CASES, name, deeds.CASES[name]._replace(deeds={"add": {"events": 1}}))
    with pytest.raises(measure.NoWork):
        deeds.DEEDS[name](10).check()


@pytest.mark.parametrize("name", calls.CALLS)
def test_each_call_has_its_effect_or_its_answer(name):
    assert calls.microseconds(name, 10, 0) > 0


def test_a_call_that_does_nothing_is_caught(monkeypatch):
    monkeypatch.setitem(calls.CALLS, "idle", calls.CALLS["change"]._replace(run=lambda world, thing: True))
    with pytest.raises(measure.NoWork):
        calls.microseconds("idle", 10, 0)
