"""Keeps verdicts and other model outputs between runs."""

import contextlib
import hashlib
import json
import sqlite3
import threading
from pathlib import Path
from typing import Any

import platformdirs

from harness.records.errors import InputError

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cache_folder(folder: Path | None) -> Path:
    """The configured folder, or the user's cache folder."""
    return Path(folder).expanduser() if folder else platformdirs.user_cache_path("harness")


class VerdictCache:
    """JSON values by key, shared between threads and processes.

    A cache only saves work, so a locked or full one acts as empty, and a damaged one is started afresh.
    """

    def __init__(self, dir: Path | None = None) -> None:
        self._path: Path | None = cache_folder(dir) / "verdicts.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    @classmethod
    def off(cls) -> "VerdictCache":
        """A cache that stores nothing."""
        cache = cls()
        cache._path = None
        return cache

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        row = self._execute("SELECT value FROM verdicts WHERE key = ?", _digest(key))
        try:
            return json.loads(row[0]) if row else None
        except (ValueError, TypeError):
            return None

    def put(self, key: str, value: Any) -> None:
        """Store a value. It survives a killed process from the moment this returns."""
        self._execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", _digest(key), json.dumps(value).encode())

    def close(self) -> None:
        """Release the file. It is opened again on the next use."""
        if self._connection:
            self._connection.close()
            self._connection = None

    __del__ = close

    def _execute(self, statement: str, *values: bytes) -> Any:
        if self._path is None:
            return None
        with self._lock:
            for _ in range(3):
                try:
                    return (self._connection or self._connect(self._path)).execute(statement, values).fetchone()
                except sqlite3.DatabaseError as error:
                    self.close()
                    if error.sqlite_errorcode & 0xFF in _DAMAGED:
                        for suffix in ("", "-wal", "-shm"):
                            with contextlib.suppress(OSError):
                                Path(f"{self._path}{suffix}").unlink()
        return None

    def _connect(self, path: Path) -> sqlite3.Connection:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cache.dir: cannot use {path.parent} ({error.strerror}). Name another folder.") from error
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS verdicts (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;"
        )
        return self._connection


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="surrogatepass")).digest()[:20]
