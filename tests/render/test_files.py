import os

import pytest

from timeline.errors import InputError
from timeline.files import atomic_write, check_output
from timeline.render import check_destination

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    path = tmp_path / "old.json"
    path.write_bytes(b"old")
    with pytest.raises(failure), atomic_write(path) as file:
        file.write(b"half")
        raise failure
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_is_one_clear_line(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*a\.md: No space"), atomic_write(tmp_path / "a.md"):
        raise OSError(28, "No space left on device")
    assert not list(tmp_path.iterdir())


@posix
def test_a_new_file_has_ordinary_permissions_and_an_old_one_keeps_its_own(tmp_path):
    ordinary, new, private, link = (tmp_path / name for name in ("ordinary", "new", "private", "link"))
    ordinary.touch()
    private.touch(0o600)
    link.symlink_to(private)
    for path in (new, link):
        with atomic_write(path) as file:
            file.write(b"text")
    assert new.stat().st_mode == ordinary.stat().st_mode
    assert link.is_symlink()
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"text", 0o600)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.pdf", "must end in"),
        ("html", "must end in"),
        ("missing/out.html", "no folder"),
        ("folder.html", "is a folder"),
        ("in.json", "also an input"),
        ("folder.html/../in.json", "also an input"),
        ("archive/data/out.json", "would be read"),
        ("x" * 300 + ".html", "cannot write"),
    ],
)
def test_a_bad_destination_is_refused(tmp_path, name, cause):
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "archive" / "data").mkdir(parents=True)
    (tmp_path / "in.json").touch()
    with pytest.raises(InputError, match=cause):
        check_destination(tmp_path / name, ["-", tmp_path / "in.json", tmp_path / "archive"])


@posix
def test_a_link_to_an_input_is_that_input(tmp_path):
    (tmp_path / "in.json").touch()
    (tmp_path / "link.json").symlink_to("in.json")
    with pytest.raises(InputError, match="also an input"):
        check_output(tmp_path / "link.json", [tmp_path / "in.json"])


def test_a_page_may_lie_in_the_input_folder_and_checking_leaves_no_trace(tmp_path):
    check_destination(tmp_path / "LIFE.HTML", [tmp_path])
    assert not list(tmp_path.iterdir())
