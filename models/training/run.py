"""One run of the recipe: its work folder, and the stages in which the two networks learn side by side."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from torch import nn

from datasets.real.wild import wild_scenes
from datasets.scenes.generator import Scene, SceneMaker, jpeg_of
from datasets.scenes.shards import load_shards, render, rendered_shards, save_shard
from datasets.sources import Sources, load_image
from models.training.export import EXPORTS
from models.training.fit import SECOND_CYCLE, Mix, fit, trained
from models.training.hard_negatives import with_false_corners
from models.training.judges import fit_judges

#: The share of the steps at which each stage ends, and the share of the scenes that it draws on. The locator
#: needs less time than the reader, and spends the rest on hard negatives and on the next stage's scenes.
STAGES = ((0.1, 0.2), (0.3, 0.4), (0.55, 0.7), (0.8, 1.0), (1.0, 1.0))
#: How often each network is shown a rendered scene, a real photo, and a scene of hard negatives.
_SHARES = {"locator": (0.78, 0.14, 0.08), "reader": (0.58, 0.2, 0.22)}
#: After each stage, one card-free scene for this many rendered ones is searched for hard negatives.
_SEARCHED = 10
#: The reader's second cycle, and then the judges, each get one new scene for this many rendered ones.
_NEW = 8
#: How often the reader is then shown one of them, beside its `_SHARES`.
_NEW_SHARE = 0.3
#: Seeds from here up are never those of the rendered scenes.
_SPARE_SEEDS = 10**7

Job = Callable[[], object]


def side_by_side(*pairs: tuple[Job, Job]) -> None:
    """Run each pair of jobs in two processes, one pair after another."""
    # glibc would hand each step's tensors back to the system and fault them in again: a fifth of the time.
    os.environ |= dict.fromkeys(("MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"), str(2 * 10**9))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for pair in pairs:
            for future in [pool.submit(job) for job in pair]:
                future.result()


@dataclass(frozen=True)
class Run:
    work: Path
    sources: Sources
    scenes: int
    #: By network.
    steps: dict[str, int]

    def train(self, own_photos: Sequence[Scene] = ()) -> None:
        """Whatever is in the work folder already is not done again."""
        self._claim()
        if own_photos:
            save_shard(self.work / "scenes/real-exported.shard", list(own_photos))
        if not (path := self.work / "scenes/real-wild.shard").exists():
            save_shard(path, wild_scenes(self.sources))
        side_by_side(
            (partial(self._render, 0, 0, 2), partial(self._render, 0, 1, 2)),
            *((partial(self._fit, "reader", k), partial(self._locator_stage, k)) for k in range(len(STAGES))),
            (self._second_cycle, partial(self._render_new, "judged")),
        )

    def export(self, out: Path) -> None:
        """The networks as they stand, with a joiner and a sifter fitted to them."""
        out.mkdir(parents=True, exist_ok=True)
        for name, export in EXPORTS.items():
            export(self.network(name), self.mix(name, every=8), out)
        fit_judges(self.judged_scenes(), out)

    def judged_scenes(self) -> Iterator[Scene]:
        """Scenes that no network was trained on, real photos, hard negatives, and whole rooms."""
        folder, new = self.work / "scenes", load_shards([self._render_new("judged")])
        yield from new
        count = len(new)
        yield from load_shards(folder.glob("real-*.shard"))[::6][:count]
        yield from load_shards([folder / f"hard-{len(STAGES) - 2}.shard"])[: count // 4]
        yield from (
            Scene(jpeg_of(load_image(path)[:, ::-1], 90), []) for path in self.sources.clutter()[:count]
        )

    def mix(self, name: str, stage: int = len(STAGES) - 1, every: int = 1) -> Mix:
        """What a network learns from in a stage, or a sample of it from one in `every` shards."""
        folder = self.work / "scenes"
        rendered = list(rendered_shards(folder, self._scenes_by(stage)).values())[::every]
        piles = (rendered, folder.glob("real-*.shard"), [folder / f"hard-{k}.shard" for k in range(stage)])
        return list(zip(map(load_shards, piles), _SHARES[name], strict=True))

    def network(self, name: str, stage: int = len(STAGES) - 1) -> nn.Module:
        return trained(name, self.work / f"{name}.pt", self.mix(name, stage, every=8))

    def _claim(self) -> None:
        """A run must not carry on from images that it was told to leave out."""
        images = "own" if self.sources.folder is None else "open" if self.sources.open_only else "all"
        self.work.mkdir(parents=True, exist_ok=True)
        note = self.work / "images.txt"
        if note.exists() and (before := note.read_text(encoding="utf-8")) != images:
            raise ValueError(
                f"{self.work} was started on {before} images, not {images} ones. Choose another --work."
            )
        note.write_text(images, encoding="utf-8")

    def _scenes_by(self, stage: int) -> int:
        return max(1, round(STAGES[stage][1] * self.scenes))

    def _render(self, stage: int, worker: int = 0, workers: int = 1) -> None:
        shards = list(rendered_shards(self.work / "scenes", self._scenes_by(stage)).items())
        render(dict(shards[worker::workers]), self.sources, self.scenes)

    def _fit(self, name: str, stage: int) -> None:
        steps = self.steps[name]
        until = max(1, round(STAGES[stage][0] * steps))
        fit(name, self.work / f"{name}.pt", partial(self.mix, name, stage), until, steps)

    def _locator_stage(self, stage: int) -> None:
        self._fit("locator", stage)
        if stage + 1 == len(STAGES):
            return
        if not (path := self.work / f"scenes/hard-{stage}.shard").exists():
            maker, first = SceneMaker(self.sources), _SPARE_SEEDS * (stage + 1)
            card_free = (maker.scene(first + k, "none") for k in range(self.scenes // _SEARCHED))
            searched = map(partial(with_false_corners, self.network("locator", stage)), card_free)
            save_shard(path, [scene for scene in searched if scene.false_corners])
        self._render(stage + 1)

    def _render_new(self, purpose: Literal["second-cycle", "judged"]) -> Path:
        if not (path := self.work / f"scenes/{purpose}.shard").exists():
            maker, count = SceneMaker(self.sources), max(10, self.scenes // _NEW)
            first = self.scenes + count * (purpose == "judged")
            save_shard(path, [maker.scene(first + k) for k in range(count)])
        return path

    def _second_cycle(self) -> None:
        """The reader learns what the finished locator mistakes among cards, such as where two edges cross."""

        def mix() -> Mix:
            locator, new = self.network("locator"), load_shards([self._render_new("second-cycle")])
            return [*self.mix("reader"), ([with_false_corners(locator, scene) for scene in new], _NEW_SHARE)]

        steps = self.steps["reader"]
        fit("reader", self.work / "reader.pt", mix, steps + int(SECOND_CYCLE * steps), steps)
