"""Train a policy in dice-caddie's games with `VectorEnv`, and enter it in any command with `play`.

This module only moves arrays: the rules are in `caddie`. dice-caddie's docs/python.md is its manual.
"""

from __future__ import annotations

import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, cast

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise ImportError(f"dice_caddie needs numpy. Install it with: {sys.executable} -m pip install numpy") from error

try:
    import gymnasium
    from gymnasium.vector import VectorEnv as Base
except ImportError:
    if not TYPE_CHECKING:
        gymnasium, Base = None, object

__all__ = ["Array", "Info", "VectorEnv", "np", "play"]

VERSION = 1
BAD_INPUT = 2  # One of caddie's exit statuses.
Array = NDArray[Any]
Info = dict[str, Any]


def _read_frame(stream: IO[bytes]) -> Info | None:
    """A line's fields, with the arrays that follow it under their names. None once the stream has ended."""
    line = stream.readline()
    if not line.endswith(b"\n"):
        return None
    frame: Info = json.loads(line)
    if "bytes" in frame and frame["version"] != VERSION:
        raise RuntimeError(
            f"caddie speaks version {frame['version']} of the array protocol, and this module speaks {VERSION}. "
            "Delete dice_caddie.py, and get a new one with: caddie new --numpy spare"
        )
    data, at = bytearray(frame.get("bytes", 0)), 0
    if cast(Any, stream).readinto(data) < len(data):
        return None
    for entry in frame.get("arrays", ()):
        # Gymnasium's spaces take masks as int8.
        dtype = np.dtype(entry["type"].replace("uint8", "int8")).newbyteorder("<")
        frame[entry["name"]] = np.frombuffer(data, dtype, math.prod(entry["shape"]), at).reshape(entry["shape"])
        at += frame[entry["name"]].nbytes
    return frame


def play(policy: Callable[..., ArrayLike], *, with_info: bool = False) -> None:
    """Make this program an entrant. `policy(observations, masks)` returns an action for each row.

    `with_info` adds a third argument, a dict with `game`, `rules`, `players`, `features`, `actions`, `options`
    and `seeds`.
    """
    if sys.stdin.isatty():
        sys.exit(f"caddie runs this program and asks it for moves. Try: caddie tournament {sys.argv[0]} greedy")
    # The standard streams carry the protocol, so the policy reads nothing, and what it prints goes to standard error.
    frames, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    has_failed = False
    while (frame := _read_frame(frames)) is not None:
        try:
            if "bytes" not in frame:  # The first question is a line of JSON.
                answer = json.dumps({"need": "arrays", "version": VERSION})
            else:
                actions = policy(frame["observations"], frame["masks"], *([frame] if with_info else []))
                answer = json.dumps({"actions": np.asarray(actions).tolist()})
        except Exception as error:
            if not has_failed:
                traceback.print_exc()
            has_failed, answer = True, json.dumps({"error": f"threw {type(error).__name__}: {error}"[:400]})
        answers.write(f"{answer}\n".encode())
        answers.flush()


def _find_caddie() -> list[str]:
    given = os.environ.get("CADDIE") or "caddie"
    program, *arguments = [given] if shutil.which(given) else shlex.split(given)
    if found := shutil.which(program):
        return [found, *arguments]
    raise FileNotFoundError(
        f"Cannot find {program}. Install dice-caddie so that caddie is on the PATH, or set the variable CADDIE to it."
    )


def _relay(stream: IO[bytes], said: list[str]) -> None:
    with stream:
        for line in stream:
            said[:] = [*said[-20:], line.decode(errors="replace")]
            if not line.startswith(b"error: "):  # That one is raised.
                sys.stderr.write(said[-1])


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError):
        process.__exit__(None, None, None)


class VectorEnv(Base):  # type: ignore[type-arg]
    """Many games at once, with Gymnasium's vector interface. A game that ends starts again in the same step."""

    def __init__(
        self,
        game: str | os.PathLike[str] = "golf",
        num_envs: int = 1,
        *,
        players: int | None = None,
        rules: Mapping[str, object] | None = None,
        against: str | os.PathLike[str] | None = None,
        seed: int | str | None = None,
        equities: bool = False,
    ) -> None:
        opponent = against and os.fspath(against)
        given = {"game": game, "count": num_envs, "players": players, "against": opponent, "seed": seed}
        flags = [f"--{name}={value}" for name, value in given.items() if value is not None]
        flags += [f"--rule={name}={value}" for name, value in (rules or {}).items()] + ["--equities"] * equities
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([*_find_caddie(), "env", *flags], stdin=pipe, stdout=pipe, stderr=pipe)
        self._stop = weakref.finalize(self, _stop, self._process)
        self._said: list[str] = []
        self._relay = threading.Thread(target=_relay, args=(self._process.stderr, self._said), daemon=True)
        self._relay.start()
        self.closed = False
        first = self._exchange(None)
        self._first: Info | None = first
        self.num_envs: int = len(first["observations"])
        self.game: str = first["game"]
        self.players: int = first["players"]
        self.features: list[str] = first["features"]
        self.actions: list[str] = first["actions"]
        if gymnasium:
            modes = getattr(gymnasium.vector, "AutoresetMode", None)
            self.metadata = {"autoreset_mode": modes.SAME_STEP} if modes else {}
            self.single_observation_space = gymnasium.spaces.Box(-1, 10_000, (len(self.features),), np.int16)
            self.single_action_space = gymnasium.spaces.Discrete(len(self.actions))
            self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, self.num_envs)
            self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, self.num_envs)

    def _exchange(self, request: Info | None) -> Info:
        if self.closed:
            raise RuntimeError("This environment was closed, or interrupted during a step. Make another.")
        to_caddie, from_caddie = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._first, line = None, f"{json.dumps(request)}\n".encode() if request else b""
        try:
            with suppress(BrokenPipeError):
                to_caddie.write(line)
                to_caddie.flush()
            if (frame := _read_frame(from_caddie)) is None:
                self._relay.join(5)
                status, said = self._process.wait(5), "".join(self._said).strip()
                if status == BAD_INPUT:
                    raise ValueError(said.removeprefix("error: ").replace("--count", "num_envs").replace(" --", " "))
                raise RuntimeError(f"caddie env has ended with status {status}. {said}".strip())
        except BaseException:
            # After half a frame, as when Ctrl-C is pressed, nothing more could be read right.
            self.close()
            raise
        if "error" in frame:
            raise ValueError(frame["error"])
        return frame

    def _info(self, frame: Info) -> Info:
        info = {"action_mask": frame["masks"], **({"equities": frame["equities"]} if "equities" in frame else {})}
        return {**info, **{f"_{name}": np.ones(self.num_envs, bool) for name in info}}

    def reset(self, *, seed: int | str | None = None, options: Info | None = None) -> tuple[NDArray[np.int16], Info]:
        """Start every game afresh: with a seed, from its first dice, and otherwise with the next."""
        if options:
            raise ValueError("reset takes no options, and starts every game. One that ends starts again by itself.")
        frame = self._first if seed is None else None
        frame = frame or self._exchange({"reset": True, "seed": None if seed is None else str(seed)})
        self._first = None
        return frame["observations"], self._info(frame)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int16], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Make one move in every game. An illegal action raises ValueError, and changes nothing."""
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise ValueError(f"The actions have the shape {actions.shape}, not {(self.num_envs,)}: one for each game.")
        frame = self._exchange({"actions": actions.tolist()})
        info, done = self._info(frame), frame["done"].view(bool)
        if len(frame["finalObservations"]):
            final = np.full(self.num_envs, None)
            for row, observation in zip(np.flatnonzero(done).tolist(), frame["finalObservations"]):
                final[row] = observation
            info.update(final_obs=final, _final_obs=done.copy(), final_info={}, _final_info=done.copy())
        return frame["observations"], frame["rewards"], done, np.zeros(self.num_envs, bool), info

    def close(self, **kwargs: Any) -> None:
        """End the `caddie env` process."""
        self.closed = True
        if hasattr(self, "_stop"):
            self._stop()

    def __enter__(self) -> VectorEnv:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


if __name__ == "__main__":
    sys.exit("dice_caddie.py is a module for policies to import, and not an entrant. Leave it out.")
