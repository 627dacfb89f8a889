import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.environments import python_environment
from tests.integration.conftest import serving  # noqa: F401

CLIENTS = Path(__file__).parents[2] / "clients"


def python(folder, version):
    """The client is installed alone, without the server."""
    program = python_environment(folder / "python", [str(CLIENTS / "python")], version) / "python"
    return lambda *arguments: [program, "-I", CLIENTS / "python/examples/example.py", *arguments]


def oldest_python(folder):
    return python(folder, "3.10")


def newest_python(folder):
    return python(folder, "3.15")


def go(folder):
    """In GOPATH mode, which is how Debian's Go libraries are used."""
    shutil.copytree(CLIENTS / "go", folder / "src/shelfcast/client")
    settings = {"GO111MODULE": "off", "GOPATH": f"{folder}:/usr/share/gocode"}
    command = ["/usr/bin/go", "build", "-trimpath", "-o", folder / "example", "shelfcast/client/example"]
    subprocess.run(command, env=os.environ | settings, check=True)
    return lambda *arguments: [folder / "example", *arguments]


def java(folder):
    """Maven takes everything from a copy of Debian's repository."""
    shutil.copytree(CLIENTS / "java", folder / "java", ignore=shutil.ignore_patterns("target"))
    shutil.copytree("/usr/share/maven-repo", folder / "repository", copy_function=os.symlink)
    # Debian ships Netty's TLS library under a name that Netty does not load.
    [tls] = Path("/usr/lib").glob("*/jni/libnetty-tcnative.so")
    shutil.copy(tls, folder / "libnetty_tcnative.so")
    maven = ["env", f"MAVEN_OPTS=-Djava.library.path={folder} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"]
    maven += ["mvn", "--batch-mode", "--quiet", "--offline", f"--file={folder}/java/pom.xml"]
    maven += [f"-Dmaven.repo.local={folder}/repository", "--activate-profiles=debian"]
    subprocess.run([*maven, "compile"], check=True)
    return lambda *arguments: [*maven, "exec:java", f"-Dexec.args={' '.join(arguments)}"]


def typescript(folder):
    """Node strips the types without checking them."""
    source = CLIENTS / "typescript"
    subprocess.run([source / "node_modules/.bin/tsc", "--project", source, "--noEmit"], check=True)
    return lambda *arguments: ["node", source / "example.ts", *arguments]


@pytest.fixture(scope="session", params=[oldest_python, newest_python, go, java, typescript])
def example(request, tmp_path_factory):
    """Builds one language's example, and gives a function that runs it."""
    command = request.param(tmp_path_factory.mktemp(request.param.__name__))

    def run(settings, *arguments):
        environment = os.environ | {f"SHELFCAST_{name}": str(value) for name, value in settings.items()}
        return subprocess.run(
            command(*arguments), env=environment, capture_output=True, text=True, timeout=120
        )

    return run
