"""Prints the licences of the crates linked into the game. Run it from the project's root.

Its one optional argument is the target that the game is built for.
"""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

NOTICE = re.compile(r"(^|[/_.-])((un)?licen[cs]es?|copying|copyright|notice|ofl)([/_.-]|$)", re.I)
NOT_LINKED = {"benches", "examples", "tests"}
CODE = {".py", ".rs", ".sh", ".toml", ".yml"}
RULE = "=" * 78
TARGET = sys.argv[1] if sys.argv[1:] else "host-tuple"

HEADING = """\
Third-party licences

Tidewell is built from the Rust standard library (MIT OR Apache-2.0) and the
crates below, all unmodified. Each entry gives a crate's name, version and
licence, where to get its source code, and the numbers of its licence texts.
The texts follow the list, each printed once.
"""


def run(command):
    return subprocess.check_output(command.split(), encoding="utf-8")


def read(path):
    return path.read_text(encoding="utf-8-sig", errors="replace").strip("\n").rstrip()


def linked_crates():
    # `cargo metadata` alone would count crates that only tests or build scripts switch on.
    options = "--locked --edges normal,no-proc-macro --prefix none --color never"
    tree = run(f"cargo tree --package tidewell {options} --target {TARGET}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = run(f"cargo metadata --locked --format-version 1 --filter-platform {TARGET}")
    crates = {(c["name"], "v" + c["version"]): c for c in json.loads(metadata)["packages"]}
    # The game's own crates have no source, since they come from no registry.
    return [crates[key] for key in sorted(linked) if crates[key]["source"]]


def notices(crate):
    """The crate's licence files, with those of the fonts and data in it, by relative path."""
    root = Path(crate["manifest_path"]).parent
    paths = {path.relative_to(root) for path in root.rglob("*") if path.is_file()}
    return {
        path: read(root / path)
        for path in sorted(paths)
        if str(path) == crate["license_file"]
        or (NOTICE.search(str(path)) and path.parts[0] not in NOT_LINKED and path.suffix not in CODE)
    }


def standard_text(crate):
    """For a crate published with no licence file: a licence that it offers, and its usual text."""
    offered = re.split(r" OR | ?/ ?", crate["license"] or "")
    if "Apache-2.0" in offered:
        return "Apache-2.0", read(Path("LICENSE-APACHE"))
    if "MIT" in offered:
        holders = ", ".join(crate["authors"]) or f"The {crate['name']} authors"
        terms = "".join(read(Path("LICENSE-MIT")).partition("Permission")[1:])
        return "MIT", f"Copyright (c) {holders}\n\n{terms}"
    if "CC0-1.0" in offered:
        for other in crates:
            for text in notices(other).values():
                if text.lstrip().startswith("Creative Commons Legal Code") and "CC0 1.0" in text:
                    return "CC0-1.0", text
    sys.exit(f"{crate['name']} has no licence file, and no known text for {crate['license']}")


crates = linked_crates()
texts = {}  # By their words, so that texts that differ only in spacing count as one.
sys.stdout.reconfigure(encoding="utf-8")
print(HEADING)
for crate in crates:
    title = f"{crate['name']} {crate['version']}"
    print(f"{title}\n  Licence: {crate['license'] or 'see its texts'}")
    if source := crate["repository"] or crate["homepage"]:
        print(f"  Source: {source}")

    files = notices(crate)
    if not any(len(path.parts) == 1 or path.parts[0].upper() == "LICENSES" for path in files):
        licence, text = standard_text(crate)
        files[f"the standard {licence} text, as the crate has none of its own"] = text
    if "OFL" in (crate["license"] or "") and "SIL OPEN FONT LICENSE" not in "".join(files.values()):
        sys.exit(f"{title} lacks the text of the SIL Open Font License")

    for label, text in files.items():
        number, _, users = texts.setdefault(tuple(text.split()), (len(texts) + 1, text, {}))
        users[title] = None
        print(f"  Text {number}: {label}")
    print()

for number, text, users in texts.values():
    heading = textwrap.fill(f"Text {number}, for {', '.join(users)}", 78, break_on_hyphens=False)
    print(f"{RULE}\n{heading}\n{RULE}\n\n{text}\n")
