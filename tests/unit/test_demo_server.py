"""The app's server on loopback, with a second one as its backend."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from dropless.workload.demo import backend as calls
from dropless.workload.demo import service
from dropless.workload.demo.app import App
from dropless.workload.demo.pool import Pool
from dropless.workload.demo.server import Server

KUBELET = {"User-Agent": "kube-probe/1.34"}


class Running(App):
    def __init__(self, workers=0, **settings):
        super().__init__(settings)
        self.pool = Pool(workers)
        self.server = Server(self, ("127.0.0.1", 0), service.Service)
        self.port = self.server._listener.getsockname()[1]
        self.server.start()

    def ask(self, path, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request("GET", path, headers=headers or {})
        return connection

    def get(self, path, headers=None):
        return self.ask(path, {"Connection": "close"} | (headers or {})).getresponse().status

    @property
    def calls(self):
        return dict(self.meter._calls)


@pytest.fixture
def start():
    apps = []

    def start(backend=None, **settings):
        url = {"BACKEND": f"http://127.0.0.1:{backend.port}/"} if backend else {}
        apps.append(Running(**url, **settings))
        return apps[-1]

    yield start
    for app in apps:
        app.settings["BACKEND"] = ""
        app.server.close()


@pytest.fixture
def probes(monkeypatch):
    logged = []
    monkeypatch.setattr(service, "log", lambda event, **it: event == "probe" and logged.append(it["status"]))
    return logged


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_only_the_paths_that_need_the_backend_fail_with_it(start, probes):
    backend = start()
    web = start(backend)
    paths = ["/", "/health", "/static", "/readyz", "/livez"]
    assert [web.get(path) for path in paths] == [200] * 5
    backend.steer({"WORK": "503"})
    assert [web.get(path, KUBELET) for path in paths] == [502, 503, 200, 200, 200]
    assert probes[1] == "503"
    assert backend.calls == {"request": 2, "health": 2}


def test_the_cached_status_needs_one_good_answer_and_keeps_it_until_it_is_stale(start):
    backend = start(WORK="503")
    web = start(backend)
    assert web.get("/cached") == 503
    backend.steer({"WORK": "200"})
    eventually(lambda: web.get("/cached") == 200)
    backend.steer({"WORK": "503"})
    assert (web.get("/health"), web.get("/cached")) == (503, 200)
    web.steer({"STALE_SECONDS": "0"})
    assert web.get("/cached") == 503


def test_retries_multiply_the_calls_until_the_breaker_opens(start):
    backend = start(WORK="503")
    web = start(backend, RETRIES="2", BREAKER_FAILURES="5", BREAKER_SECONDS="1000")
    assert [web.get("/") for _ in range(9)] == [502] * 9
    assert backend.calls == {"request": 2, "retry": 3}


def test_one_good_call_closes_the_breaker(start):
    backend = start(WORK="503,503,200")
    web = start(backend, BREAKER_FAILURES="1", BREAKER_SECONDS="0", FALLBACK="on")
    assert [web.get("/") for _ in range(3)] == [203, 203, 200]
    assert not web.backend._breaker.is_open


def test_a_backend_that_hangs_costs_one_timeout(start):
    web = start(start(WORK="hang"), BACKEND_TIMEOUT_SECONDS="0.05", FALLBACK="on")
    assert (web.get("/"), web.get("/health")) == (203, 503)


def test_the_cache_fill_goes_on_until_it_has_every_entry(start, monkeypatch):
    monkeypatch.setattr(calls, "FILL_PAUSE", 0)
    backend = start(WORK="503,200")
    start(backend, CACHE_FILL="5").backend.fill_cache()
    assert backend.calls == {"fill": 10}


def test_auth_refuses_callers_without_credentials_except_on_public_paths(start):
    web = start(start(AUTH="on"), AUTH="on", PUBLIC_PATHS="/livez")
    assert [web.get(path, KUBELET) for path in ("/", "/readyz", "/livez")] == [401, 401, 200]
    assert [web.get(path, {"Authorization": "x"}) for path in ("/", "/readyz")] == [200, 200]


def test_workers_are_given_out_in_order_of_arrival():
    pool = Pool(2)
    turns = [pool.join() for _ in range(5)]
    for served in (2, 3, 4, 5):
        assert [turn.is_set() for turn in turns] == [True] * served + [False] * (5 - served)
        pool.release()


def test_a_probe_waits_behind_requests_even_those_whose_clients_have_gone(start, probes):
    backend = start()
    web = start(backend, workers=1)
    web.pool.join()
    for waiting in (1, 2, 3):
        web.ask("/").close()
        eventually(lambda waiting=waiting: web.pool.queued == waiting)
    with ThreadPoolExecutor() as kubelet:
        answer = kubelet.submit(web.get, "/livez", KUBELET)
        eventually(lambda: web.pool.queued == 4)
        assert (backend.calls, probes) == ({}, [])
        web.pool.release()
        assert (answer.result(), backend.calls, probes) == (200, {"request": 3}, ["200"])


def test_a_probe_that_gives_up_is_logged_once_with_what_it_was_waiting_for(start, probes):
    web = start(start(WORK="hang"), workers=1)
    for path, count in (("/health", 1), ("/livez", 2)):
        web.ask(path, KUBELET).close()
        eventually(lambda count=count: len(probes) == count)
    assert probes == ["hang", "queued"]


def test_a_full_queue_turns_requests_away_but_not_probes(start):
    web = start(workers=1, QUEUE_LIMIT="0")
    web.pool.join()
    assert web.get("/") == 503
    probe = web.ask("/livez", KUBELET)
    eventually(lambda: web.pool.queued == 1)
    web.pool.release()
    assert probe.getresponse().status == 200
    probe.close()


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (b"GET /?a=1 HTTP/1.0\r\n\r\n", [200]),
        (b"GET /nothing HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\nCONNECTION: Close\r\n\r\n", [404, 200]),
        (b"DELETE / HTTP/1.1\r\n\r\n", [501]),
        (b"hello\r\n\r\n", [501]),
    ],
)
def test_each_request_on_a_connection_is_answered_until_one_closes_it(start, sent, statuses):
    with socket.create_connection(("127.0.0.1", start().port), timeout=20) as connection:
        connection.sendall(sent)
        lines = connection.makefile().readlines()
    assert [int(line.split()[1]) for line in lines if line.startswith("HTTP/")] == statuses


def test_open_connections_never_keep_a_new_one_waiting(start):
    web = start()
    held = []
    for _ in range(20):
        held.append(web.ask("/"))
        assert (held[-1].getresponse().status, web.get("/")) == (200, 200)
