"""Finds the files that some requirements need, with micropip. `resolver.ts` runs it.

micropip has no public way to resolve without installing, so its version is pinned.
"""

import json
import platform
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

_transaction: Any = import_module("micropip.transaction")
_index: Any = import_module("micropip.package_index")
_compat: Any = import_module("micropip._compat")
_markers: Any = import_module("micropip._vendored.packaging.src.packaging.markers")
_specifiers: Any = import_module("micropip._vendored.packaging.src.packaging.specifiers")
_canonical: Callable[[str], str] = _transaction.canonicalize_name

type Requirement = Any


class Refusal(Exception):
    """Its text is for the user."""


class Narrowed(Exception):
    """A version was chosen before all that is asked of it was known, so the search starts again."""


class Supervisor:
    """Stands in for micropip's network."""

    def __init__(
        self, read_project: Callable[[str], Awaitable[str]], read_wheel: Callable[[str], Awaitable[Any]]
    ) -> None:
        self._read_project = read_project
        self._read_wheel = read_wheel

    async def project(self, name: str) -> Any:
        releases = json.loads(await self._read_project(name))
        if releases is None:
            raise Refusal(f"the index has no package named {name}")
        files: list[dict[str, object]] = [
            {**release, "url": f"https://index/{release['filename']}", "hashes": {}}
            for release in releases
            if _allows_this_python(release["requiresPython"])
        ]
        return _index.ProjectInfo.from_simple_json_api({"name": name, "files": files})

    async def fetch_bytes(self, url: str, _options: object) -> bytes:
        return (await self._read_wheel(url.rpartition("/")[2])).to_bytes()


def _allows_this_python(specifier: str) -> bool:
    try:
        return platform.python_version() in _specifiers.SpecifierSet(specifier)
    except ValueError:
        return True


class Resolution(_transaction.Transaction):
    """Takes one requirement at a time. Run together, as micropip runs them, two can choose two versions."""

    def __init__(self, supervisor: Supervisor, distribution: dict[str, Any], limits: dict[str, Any]) -> None:
        environment = _markers.default_environment()
        base: Any = _transaction.Transaction
        base.__init__(self, supervisor, environment, [], False, True, False, {}, [])
        self._supervisor = supervisor
        self._distribution = distribution
        self._limits = limits
        """What is asked of each package's version, kept from one attempt to the next."""
        self._versions: dict[str, str] = {}
        self._wheels: dict[str, Any] = {}
        self._extras: dict[str, set[str]] = {}
        self.files: list[dict[str, str]] = []

    async def gather_requirements(self, requirements: list[Requirement]) -> None:
        for requirement in requirements:
            await self._add(requirement)

    async def _add(self, requirement: Requirement) -> None:
        name = _canonical(requirement.name)
        if requirement.url:
            raise Refusal(f"a package asks for {name} from a URL. Packages come only from the index")
        limit = self._limits.get(name, _specifiers.SpecifierSet())
        requirement.specifier &= limit
        if name not in self._versions:
            await self._choose(name, requirement)
        elif not requirement.specifier.contains(self._versions[name], prereleases=True):
            self._limits[name] = requirement.specifier
            raise Narrowed
        elif name in self._wheels and not requirement.extras <= self._extras[name]:
            self._extras[name] |= requirement.extras
            await self.gather_requirements(self._wheels[name].requires(requirement.extras))

    async def _choose(self, name: str, requirement: Requirement) -> None:
        built = self._distribution.get(name)
        if built and (not requirement.specifier or requirement.specifier.contains(built["version"], True)):
            self._versions[name] = built["version"]
            await self.gather_requirements([_transaction.Requirement(other) for other in built["depends"]])
            self.files.append({"source": "distribution", "filename": built["file_name"]})
            return
        project = await self._supervisor.project(name)
        try:
            wheel = _transaction.find_wheel(project, requirement)
        except ValueError:
            wanted = f"{name}{requirement.specifier}"
            other = f". Pyodide's distribution has version {built['version']}" if built else ""
            raise Refusal(f"no wheel of {wanted} is pure Python or built for this Pyodide{other}") from None
        self._versions[name] = str(wheel.version)
        self._wheels[name] = wheel
        self._extras[name] = set(requirement.extras)
        base: Any = _transaction.Transaction
        await base.add_wheel(self, wheel, requirement.extras)
        self.files.append({"source": "index", "filename": wheel.filename})


async def _find_files(texts: list[str], supervisor: Supervisor, use_distribution: bool) -> object:
    packages: dict[str, Any] = _compat.LOCKFILE_PACKAGES if use_distribution else {}
    distribution = {_canonical(name): package for name, package in packages.items()}
    requirements = [_transaction.Requirement(text) for text in texts]
    limits: dict[str, Any] = {}
    for requirement in requirements:
        name = _canonical(requirement.name)
        limits[name] = requirement.specifier & limits.get(name, "")
    while True:
        resolution = Resolution(supervisor, distribution, limits)
        try:
            await resolution.gather_requirements(requirements)
        except Narrowed:
            continue
        return resolution.files


async def resolve(
    requirements: str,
    use_distribution: bool,
    read_project: Callable[[str], Awaitable[str]],
    read_wheel: Callable[[str], Awaitable[Any]],
) -> str:
    """Gives the last `FromResolver` message, as JSON."""
    try:
        supervisor = Supervisor(read_project, read_wheel)
        files = await _find_files(json.loads(requirements), supervisor, use_distribution)
    except Exception as error:
        message = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        return json.dumps({"op": "failed", "message": message})
    return json.dumps({"op": "resolved", "files": files})
