"""Where a link, a redirect or a name may lead. Names come from a fake resolver, and every server is on loopback."""

import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from socketserver import StreamRequestHandler, ThreadingTCPServer
from unittest.mock import Mock

import httpx
import pytest
import trustme

from auditor.demo.forum import Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.sources.web import network
from auditor.sources.web.fetcher import Fetcher
from tests.sources.samples import QUICK, fetch, fixture, gap_text, long_fixture

THREAD = fixture("proboards", "a")
PATH, [PAGE] = page_path(THREAD), pages(THREAD)
HERE, ELSEWHERE = "127.0.0.1", "127.0.0.2"
PRIVATE = r"private network.*allow_hosts under \[desk\] in auditor\.toml"


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """The address of each connection. None is made to anywhere but this machine's own servers."""
    made, connect = [], socket.create_connection

    def record(address, *args, **kwargs):
        made.append(address[0])
        if address[0] != HERE:
            raise ConnectionRefusedError
        return connect(address, *args, **kwargs)

    monkeypatch.setattr("socket.create_connection", record)
    monkeypatch.setattr(network, "look_up", lambda host: pytest.fail(f"{host} was looked up"))
    monkeypatch.setattr(network, "getproxies", dict)
    return made


@pytest.fixture
def here_is_public(monkeypatch):
    monkeypatch.setattr(network, "is_public", HERE.__eq__)


def options(private_hosts=(), **names):
    return replace(QUICK, private_hosts=private_hosts, resolver=lambda host: names[host.partition(".")[0]])


def named(link, name="arena.example"):
    return link.replace(HERE, name)


def redirect(target):
    return Reply(status=302, headers={"Location": target})


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.0.0.8", "100.64.0.1", "127.0.0.1", "169.254.7.7", "172.16.0.1", "192.0.0.8", "192.168.0.9"),
        *("198.18.0.1", "224.0.1.1", "240.0.0.1", "255.255.255.255"),
        *("::", "::1", "2001::1", "2001:db8::1", "fc00::1", "fe80::1%1", "fec0::1", "ff0e::1"),
        *("::10.0.0.8", "::ffff:10.0.0.8", "::ffff:0:10.0.0.8", "64:ff9b::10.0.0.8", "64:ff9b:1::1", "2002:a00:8::1"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not network.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::93.184.216.34"])
def test_addresses_that_are_public(address):
    assert network.is_public(address)


@pytest.mark.parametrize(
    "host",
    [HERE, "127.1", "2130706433", "0x7f.1", "0177.1", "127.0.0.1.", "[::1]", "[::ffff:7f00:1]", "arena.example"],
)
def test_the_desk_cannot_reach_a_private_address_however_it_is_spelt(host, forum, connections):
    with pytest.raises(SourceError, match=PRIVATE):
        fetch(named(forum.publish(THREAD), host), options(arena=[HERE]))
    assert connections == []


@pytest.mark.parametrize("entry", ["arena.example", "Arena.Example.", "arena.example:{}", "http://arena.example:{}/"])
def test_a_listed_host_may_be_private(entry, forum):
    listed = ["[junk", entry.format(forum.origin.rpartition(":")[2])]
    assert fetch(named(forum.publish(THREAD)), options(listed, arena=[HERE])).complete


@pytest.mark.parametrize("entry", ["arena.example:1", "example", "www.arena.example", HERE, ""])
def test_a_listing_covers_no_other_host_or_port(entry, forum):
    with pytest.raises(SourceError, match=PRIVATE):
        fetch(named(forum.publish(THREAD)), options([entry], arena=[HERE]))


@pytest.mark.parametrize("path", [PATH, "/robots.txt"])
def test_a_listed_forum_cannot_redirect_to_an_unlisted_one(path, forum, other_forum):
    forum.replies[path] = redirect(other_forum.publish(THREAD))
    with pytest.raises(SourceError, match=PRIVATE):
        fetch(forum.origin + PATH, options([forum.origin]))
    assert other_forum.requests == []


def test_nor_can_a_later_page_or_a_script(forum, other_forum):
    invented = long_fixture("proboards")
    forum.replies[page_path(invented, 2)] = redirect(other_forum.publish(THREAD))
    assert "private network" in gap_text(fetch(forum.publish(invented), options([forum.origin])))
    with Fetcher(forum.origin, options([forum.origin])) as fetcher, pytest.raises(SourceError, match=PRIVATE):
        fetcher.script(other_forum.origin + PATH, forum.origin)
    assert other_forum.requests == []


@pytest.mark.usefixtures("here_is_public")
class TestAForumOnTheInternet:
    def test_one_private_address_among_a_names_is_enough(self, forum, connections):
        with pytest.raises(SourceError, match=PRIVATE):
            fetch(named(forum.publish(THREAD)), options(arena=[HERE, ELSEWHERE]))
        assert connections == []

    @pytest.mark.parametrize("private_hosts", [None, ()])
    def test_a_name_that_changes_its_address_gains_nothing(self, private_hosts, forum, other_forum, connections):
        asked = []

        def rebinding(host):
            asked.append(host)
            return [HERE if asked.count(host) == 1 else ELSEWHERE]

        forum.replies[PATH] = redirect(named(other_forum.publish(long_fixture("proboards")), "moved.example"))
        assert fetch(named(forum.origin + PATH), replace(options(private_hosts), resolver=rebinding)).complete
        assert set(connections) == {HERE}
        assert {f"http://{r.headers['host']}" for r in forum.requests} == {named(forum.origin)}

    @pytest.mark.parametrize("private_hosts", [None, ()])
    @pytest.mark.parametrize("host", ["router.example", "www.arena.example"])
    def test_it_cannot_redirect_into_the_users_network(self, host, private_hosts, forum, connections):
        forum.replies[PATH] = redirect(named(forum.origin, host))
        with pytest.raises(SourceError, match="private network"):
            fetch(named(forum.origin + PATH), options(private_hosts, arena=[HERE], router=[ELSEWHERE], www=[ELSEWHERE]))
        assert set(connections) == {HERE}


def test_an_address_that_does_not_answer_is_passed_over(forum, connections):
    assert fetch(named(forum.publish(THREAD)), options(None, arena=[ELSEWHERE, HERE])).complete
    assert connections == [ELSEWHERE, HERE, HERE]


def test_a_name_with_no_address(connections):
    with pytest.raises(SourceError, match=r"Cannot read from arena\.example"):
        fetch(f"http://arena.example{PATH}", options(arena=[]))
    assert connections == []


@contextmanager
def secure_forum(certified, tmp_path, monkeypatch):
    """An https forum that can also play the proxy in front of itself. It notes each CONNECT, and each name in TLS."""
    authority, context, heard = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert(certified).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    context.sni_callback = lambda _, name, __: heard.append(name)

    class Handler(StreamRequestHandler):
        def handle(self):
            if self.request.recv(1, socket.MSG_PEEK) == b"C":
                heard.append(self.rfile.readline().split()[1].decode())
                while self.rfile.readline().strip():
                    pass
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with suppress(OSError), context.wrap_socket(self.request, server_side=True) as secure:
                secure.recv(65536)
                body = PAGE.encode()
                secure.sendall(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))

    with ThreadingTCPServer((HERE, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1], heard
        finally:
            server.shutdown()


def use_proxy(monkeypatch, proxy, bypass=False):
    monkeypatch.setattr(network, "getproxies", lambda: {"all": proxy})
    monkeypatch.setattr(network, "proxy_bypass", lambda _: bypass)


@pytest.mark.usefixtures("here_is_public")
@pytest.mark.parametrize(
    ("proxied", "private_hosts", "tunnel"),
    [(False, (), None), (True, (), HERE), (True, ["arena.example"], "arena.example"), (True, None, "arena.example")],
)
def test_tls_names_the_host_and_a_proxy_is_told_the_checked_address(
    proxied, private_hosts, tunnel, tmp_path, monkeypatch
):
    with secure_forum("arena.example", tmp_path, monkeypatch) as (port, heard):
        use_proxy(monkeypatch, f"{HERE}:{port}", bypass=not proxied)
        assert fetch(f"https://arena.example:{port}{PATH}", options(private_hosts, arena=[HERE])).complete
    assert set(heard) == {"arena.example", f"{tunnel}:{port}" if tunnel else "arena.example"}


@pytest.mark.usefixtures("here_is_public")
@pytest.mark.parametrize("proxied", [False, True])
def test_a_certificate_for_the_address_is_not_one_for_the_name(proxied, tmp_path, monkeypatch):
    with secure_forum(HERE, tmp_path, monkeypatch) as (port, _):
        use_proxy(monkeypatch, f"{HERE}:{port}", bypass=not proxied)
        with pytest.raises(SourceError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(f"https://arena.example:{port}{PATH}", options(arena=[HERE]))


def test_the_certificates_are_loaded_once(tmp_path, monkeypatch):
    create = Mock(wraps=httpx.create_ssl_context)
    monkeypatch.setattr("httpx.create_ssl_context", create)
    with secure_forum("arena.example", tmp_path, monkeypatch) as (port, _):
        for _ in range(2):
            fetch(f"https://arena.example:{port}{PATH}", options(None, arena=[HERE]))
    assert create.call_count == 1


@pytest.mark.parametrize(("address", "spelt"), [(HERE, HERE), ("::1", "[::1]")])
def test_plain_http_through_a_proxy_goes_to_the_checked_address_too(address, spelt, forum, monkeypatch):
    monkeypatch.setattr(network, "is_public", address.__eq__)
    use_proxy(monkeypatch, forum.origin.replace("//", "//ann:pass@"))
    forum.publish(THREAD)
    assert fetch(f"http://arena.example{PATH}", options(arena=[address])).complete
    last = forum.requests[-1]
    assert (last.path, last.headers["host"]) == (f"http://{spelt}{PATH}", "arena.example")
    assert last.headers["proxy-authorization"] == "Basic YW5uOnBhc3M="


def test_a_proxy_is_no_way_into_a_private_network(forum, monkeypatch):
    use_proxy(monkeypatch, forum.origin)
    with pytest.raises(SourceError, match=PRIVATE):
        fetch(f"http://arena.example{PATH}", options(arena=[ELSEWHERE]))
    assert forum.requests == []


def test_a_proxy_setting_that_makes_no_sense(monkeypatch):
    use_proxy(monkeypatch, f"gopher://{HERE}")
    with pytest.raises(SourceError, match="proxy cannot be used"):
        fetch(f"http://arena.example{PATH}", options(None))
