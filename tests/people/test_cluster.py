"""The same timelines on a Dask cluster, which each test starts for itself on loopback."""

import logging
import socket
import sys
import time

import pandas as pd
import pytest

import timeline as tl

distributed = pytest.importorskip("distributed")
SETTINGS = {"shard_size": 500, "sweeps": 10}


def start_cluster(n_workers, **options):
    return distributed.LocalCluster(
        n_workers=n_workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        **options,
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def posts(planted):
    posts = planted(5, n_people=10)
    for index in range(0, len(posts), 20):
        posts[index]["text"] += f" @User{index % 7}"
    return posts


@pytest.fixture(scope="module")
def expected(posts):
    return tl.PeopleModel(**SETTINGS).fit_timelines(posts, top=5)


@pytest.fixture(scope="module")
def folder(posts, write_posts, tmp_path_factory):
    """Every person is spread over all the files, with some repeats, an empty file and a marker."""
    folder = tmp_path_factory.mktemp("parts")
    write_posts(folder / "0.jsonl", posts[0::3] + posts[:30])
    write_posts(folder / "1.jsonl", posts[1::3])
    pd.DataFrame(posts[2::3]).to_parquet(folder / "2.parquet")
    write_posts(folder / "3.jsonl", [{"user": "user0", "time": "2020-01-01", "text": "RT @user1: hello"}])
    (folder / "_SUCCESS").touch()
    return folder


def test_posts_sent_from_the_client(client, posts, expected):
    model = tl.PeopleModel(scheduler=client, **SETTINGS)
    assert model.fit_timelines(posts, top=5) == expected
    assert model.fit(posts).timelines(top=5) == expected


def test_workers_read_partitions_and_the_client_does_not(client, folder, expected, monkeypatch):
    monkeypatch.setattr("timeline.people.pipeline.iter_posts", None)
    assert tl.PeopleModel(scheduler=client, **SETTINGS).fit_timelines(folder, top=5) == expected


def test_one_worker_in_this_process(folder, expected):
    with (
        start_cluster(1, processes=False, protocol="tcp") as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        assert tl.PeopleModel(scheduler=client, **SETTINGS).fit_timelines(folder, top=5) == expected


def test_the_command_takes_an_address(client, command, examples):
    remote = command("people", examples / "posts.jsonl", "--scheduler", client.scheduler.address)
    assert (remote.returncode, remote.stdout) == (0, command("people", examples / "posts.jsonl").stdout)


def test_the_workers_warnings_and_errors_reach_the_client(client, posts, write_posts, tmp_path, caplog):
    files = [write_posts(tmp_path / f"{part}.jsonl", posts[part:100:2]) for part in range(2)]
    with files[1].open("a", encoding="utf-8") as file:
        file.write("{broken\n")
    with caplog.at_level(logging.WARNING):
        tl.PeopleModel(scheduler=client).fit_timelines(files)
    assert caplog.text.count("line 51") == 1
    write_posts(files[1], [{"text": "no time"}])
    with pytest.raises(tl.InputError, match=r"1\.jsonl"):
        tl.PeopleModel(scheduler=client).fit_timelines(files)


@pytest.mark.parametrize("partitioned", [False, True])
def test_a_killed_worker_changes_nothing(client, posts, folder, expected, partitioned):
    client.wait_for_workers(2, timeout=60)
    killed = []

    def kill_one(stage, done, total):
        if stage == "Finding events" and not killed:
            killed.append(next(iter(client.cluster.workers.values())).process.process)
            assert done < total
            client.sync(killed[0].kill)

    model = tl.PeopleModel(scheduler=client, **SETTINGS)
    assert model.fit_timelines(folder if partitioned else posts, top=5, progress=kill_one) == expected
    assert not killed[0].is_alive()


@pytest.mark.parametrize("partitioned", [False, True])
def test_an_interrupt_cancels_the_tasks(client, posts, folder, partitioned):
    def interrupt(stage, done, total):
        if stage == "Finding events":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as interruption:
        model = tl.PeopleModel(scheduler=client, **SETTINGS)
        model.fit_timelines(folder if partitioned else posts, progress=interrupt)
    for _ in range(100):
        if not client.cluster.scheduler.tasks:
            break
        time.sleep(0.1)
    # The traceback still holds the futures, so it is not their collection that freed the tasks.
    assert interruption.traceback and not client.cluster.scheduler.tasks


def test_another_version_is_refused(client, posts, monkeypatch):
    monkeypatch.setattr("timeline.people.remote.__version__", "99.0")
    with pytest.raises(tl.InputError, match=f"has version {tl.__version__} of timelinekit: install 99.0"):
        tl.PeopleModel(scheduler=client).fit(posts)


def test_a_scheduler_with_no_workers(posts, monkeypatch):
    monkeypatch.setattr("timeline.people.remote.WORKER_SECONDS", 0.2)
    with start_cluster(0) as cluster, pytest.raises(tl.InputError, match="has no workers"):
        tl.PeopleModel(scheduler=cluster.scheduler_address).fit(posts)


def test_an_unreachable_scheduler_gets_one_line(command, examples):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = command("people", examples / "posts.jsonl", "--scheduler", address)
    assert (result.returncode, result.stderr) == (
        2,
        f"timeline: error: no Dask scheduler answers at {address}\n",
    )


def test_a_missing_extra_is_named(posts, monkeypatch):
    monkeypatch.delitem(sys.modules, "timeline.people.remote", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(tl.InputError, match="extra 'cluster'"):
        tl.PeopleModel(scheduler="unused").fit(posts)


def test_a_notice_in_one_partition_deletes_a_post_of_another(client, write_posts, tmp_path):
    write_posts(tmp_path / "a.jsonl", [{"id": n, "time": "2020-01-01", "text": f"Hello {n}"} for n in "123"])
    write_posts(tmp_path / "b.jsonl", [{"delete": {"status": {"id_str": "2"}}}])
    assert tl.PeopleModel(scheduler=client).fit(tmp_path).posts_.id.tolist() == ["1", "3"]
