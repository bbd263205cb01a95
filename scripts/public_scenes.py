#!/usr/bin/env python3
"""Repeats the count in docs/projects.md: draws and compares every text scene of some Unity projects.

    scripts/public_scenes.py [FOLDER...]

With no folder, it clones the manual's projects into build/public, at the commits counted.
It prints a row for each project, then each scene that failed, then the causes of what was left out.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SIZE = "320x180"
PROJECTS = {
    "Acnug1/ParticleSystemUdemy": "575e824920da8a6d701c49519e8171092b155ae1",
    "Zheroth/kenney-jam": "71d0cd4e3d5ae5062cde55e88731dadaa79bf656",
    "ronja-tutorials/ShaderTutorials": "31899f7b7de1158be45c968c1ac039c04b849bbb",
    "Caedo/KenneyJam2019": "a9ab9e1374264adba6c5c814902a7d975bb9766a",
    "IronWarrior/ToonWaterShader": "8fb92c3de358399b7d0144c93713b068524eadd7",
    "donbasta/tanks-unity": "4c871b427da257edcc4f74c17ded0e609ac73008",
    "mixandjam/MarioGalaxy-LaunchStar": "6ce66cc833764631bd8f22ef2c51e3581ea1c804",
    "tobice/unity-survival-shooter": "21ba239dccfd0699d1cdd36e680a4aa8754212a2",
    "Skyrize/KenneyJam2022": "f354ff474da810d19af5445cd2d288f6ba914771",
    "SebLague/Boids": "fdda4db1368df92fbacd8a644bbe6dc61d705441",
    "IronWarrior/UnityToonShader": "4095d68736e5051d6ebba32210863385bc858017",
    "IronWarrior/UnityOutlineShader": "527ddb29fa1d4fcc7e8813a9c0908afa5fdb98b9",
    "IronWarrior/UnityGrassGeometryShader": "efd2eb0d2962be0abdc36cc3fa3fc85b70da6e25",
    "keijiro/StandardGeometryShader": "63fddf0180cb44d48a0e426fc94192761f18fc7b",
    "linhdvu14/SMB-clone": "df8b1036c61c3a1e3230859acc889f97db6e9df3",
    "mixandjam/Celeste-Movement": "9ffe6297c711cd40f8e185cafa81a30f1058c537",
    "net2cn/sudoku": "690c7853a16503eceb13923fe292f17eb0b3e916",
    "dgkanatsios/AngryBirdsStyleGame": "99ba3e28b25ea3ef5c74c43a6a90eee734e5fc1b",
    "setchi/FancyScrollView": "8fce45dd69f36813ba5d4894f9adb0905e4ce465",
    "zigurous/unity-2048-tutorial": "e430a8da729f6ff7fce989bfe8371fa3f43e791e",
    "zigurous/unity-bomberman-tutorial": "ddf916c13a08d4b813a28cec02dd9e021979f273",
    "zigurous/unity-pacman-tutorial": "64799df0cc21e630af9ed177559b73db86706e43",
    "zigurous/unity-super-mario-tutorial": "559edd1338532730b8073fa51c6d28edf811cec9",
    "zigurous/unity-wordle-tutorial": "a5619faf8e92dc79d8e65c56e7ece0c7e9457571",
    "Unity-Technologies/2d-techdemos": "6593d544df2ea598e51f5cf1d7165d5ed42ceba7",
    "KevinHa59/Unity3DTowerDefense": "d06911402a9accbfd2776ca39388993b8b98fb08",
    "Wardergrip/kenneyjam23": "5eb57cedb795839b8d65f5e3ced90986e4555356",
    "Delt06/urp-toon-shader": "6981f7dc931b53a0bd797725f4dac30b824041d7",
    "exe4que/KenneyJam2025": "7dee5a4d667becc5841b7284272cd4e4eb28db99",
    "AnCG7/URPShaderCodeSample": "891034b3fa6e838e2b231390755479f0f649f181",
    "UnityTechnologies/InputSystem_Warriors": "b7945bd71c7d47cc1876dd1d046c811fa3a311a4",
    "daniel-ilett/shader-graph-basics-2022-3": "ac04276f7677d1adb890af5e8f01d5290222a2f1",
    "nmcguinness/GD_IntroToShaderGraph": "dd354418e7938e672f7c69afb34f55cc19ec08dd",
    "Unity-Technologies/UniversalRenderingExamples": "9ee7adab35ab42ae42f63e9127de9944dc3858fd",
    "keijiro/ShaderGraphExamples": "991f79e9a3acfc458f166d4e9fde99f86bb86f2a",
    "daniel-ilett/dissolve-urp": "fdde7e8cee944dba6a29f2c03cf0e24db6f965d3",
}


@dataclass
class Verdict:
    """How far one scene got."""

    scene: Path
    opens: bool = False
    matches: bool = False
    renderers: int = 0
    left_out: list[str] = field(default_factory=list)  # The cause, for each renderer.


def clone(repository: str, commit: str) -> Path:
    folder = ROOT / "build" / "public" / repository
    if not folder.exists():
        url = f"https://github.com/{repository}"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", url, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
    return folder


def is_text(scene: Path) -> bool:
    with scene.open("rb") as file:
        return b"%YAML" in file.read(8)


def judge(impasto: Path, scene: Path) -> Verdict:
    def run(*command: str) -> subprocess.CompletedProcess[bytes]:
        with tempfile.TemporaryDirectory() as out:
            line = [str(impasto), *command, str(scene), "--size", SIZE, "--json", "-o", out]
            return subprocess.run(line, capture_output=True, check=False)

    drawn = run("render", "--backend", "native")
    if drawn.returncode != 0:
        return Verdict(scene)
    report = json.loads(drawn.stdout)
    causes = [f"{entry['component']}: {entry['cause']}" for entry in report["left_out"]]
    return Verdict(scene, True, run("compare").returncode == 0, report["renderers"]["active"], causes)


def general(cause: str) -> str:
    """A cause without its place, its hint, and the file or the GUID that it names."""
    return re.sub(r"(?<=: ).*?:\d+(:\d+)?: | \(.*|'[^']*/[^']*'|[0-9a-f]{32}", "", cause)[:120]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--impasto", type=Path, help="a command that is built already")
    options = parser.parse_args()
    if not options.impasto:
        subprocess.run([ROOT / "scripts" / "setup", "command"], check=True)
    impasto: Path = options.impasto or ROOT / "build" / "impasto"
    folders: list[Path] = options.folders or [clone(*project) for project in PROJECTS.items()]

    print("| Project | Scenes | Open | Pass `compare` | Renderers | Left out |")
    print("|---|---|---|---|---|---|")
    everything: list[Verdict] = []
    for folder in folders:
        scenes = sorted(scene for scene in folder.rglob("*.unity") if scene.is_file() and is_text(scene))
        if not scenes:
            parser.error(f"'{folder}' has no scene saved as text")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(lambda scene: judge(impasto, scene), scenes))
        cells = [
            folder.name,
            len(verdicts),
            sum(verdict.opens for verdict in verdicts),
            sum(verdict.matches for verdict in verdicts),
            sum(verdict.renderers for verdict in verdicts),
            sum(len(verdict.left_out) for verdict in verdicts),
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        everything += verdicts

    print()
    for verdict in everything:
        if not verdict.matches:
            print("fails-compare" if verdict.opens else "fails-to-open", verdict.scene)
    for cause, count in Counter(general(c) for verdict in everything for c in verdict.left_out).most_common():
        print(count, cause)


if __name__ == "__main__":
    main()
