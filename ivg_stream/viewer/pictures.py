"""A record lived through again, so that any moment can be drawn. A growing one is followed from the disk."""

import threading
from functools import lru_cache
from pathlib import Path

from ivg_stream.common.errors import IvgStreamError
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import CannotRedraw, Redraw
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.streams.messages import Frame
from ivg_stream.worlds.protocol import View

QUALITY = 85


class Pictures(Redraw):
    """Keeps each tick's view, and can go on when its record has grown."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._views: list[View] = []
        self._camera = Camera(self.kind, record.started.conditions.frames)
        self._newest = self.world.view()

    def catch_up(self, record: Record) -> None:
        self.follow(record)
        self._views += (self.world.view() for _ in self)
        self._newest = self.world.view()

    def picture(self, t_ms: int) -> bytes:
        tick = t_ms // self._setup.timing.tick_ms
        view = self._views[tick] if tick < len(self._views) else self._newest
        return encode_jpeg(view.draw(*self.kind.frame_size), QUALITY)

    def frame(self, number: int) -> Frame:
        """A frame as the assistant got it."""
        return self._camera.draw(self.captures[number])


class GrowingRecord:
    """One record's file. Reading it takes no lock of the run's, so it can never hold up a clock."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._stamp = (0, 0)
        self._record: Record | None = None
        self._pictures: Pictures | None = None
        self._fault = ""

    def record(self) -> Record:
        with self._lock:
            stat, old = self._path.stat(), self._record
            if self._record is None or (stat.st_size, stat.st_mtime_ns) != self._stamp:
                self._record = new = read_record(self._path)
                self._stamp = stat.st_size, stat.st_mtime_ns
                if not old or old.started != new.started or new.events[: len(old.events)] != old.events:
                    self._pictures, self._fault = None, ""
            return self._record

    def pictures(self) -> Pictures:
        """Raises CannotRedraw."""
        self.record()
        with self._lock:
            assert self._record
            if not self._fault:
                try:
                    self._pictures = self._pictures or Pictures(self._record)
                    self._pictures.catch_up(self._record)
                    return self._pictures
                except IvgStreamError as error:
                    self._fault = str(error)
            raise CannotRedraw(self._fault)


@lru_cache(maxsize=8)
def growing_record(path: Path) -> GrowingRecord:
    return GrowingRecord(path)
