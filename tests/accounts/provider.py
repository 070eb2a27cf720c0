"""An OIDC provider on loopback that signs in whoever `person` says."""

import base64
import hashlib
import json
import runpy
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

from secondthought.settings import accounts

CLIENT_ID, CLIENT_SECRET = "forum", "s" * 32


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        if server.is_down:
            self.answer({}, 503)
        elif address.path == "/authorize":
            server.asked = asked = dict(parse_qsl(address.query))
            self.answer(
                {}, 302, Location=f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
            )
        elif address.path == "/userinfo":
            self.answer(server.person)
        else:
            paths = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
            paths |= {"userinfo_endpoint": "/userinfo", "issuer": ""}
            self.answer({name: server.url + path for name, path in paths.items()})

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        challenge = base64.urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest()).decode()
        if sent["client_secret"] != CLIENT_SECRET or challenge.rstrip("=") != self.server.asked["code_challenge"]:
            self.answer({"error": "invalid_grant"}, 400)
            return
        claims = {"iss": self.server.url, "aud": CLIENT_ID, "exp": time.time() + 60, **self.server.person}
        self.answer({"access_token": "t", "token_type": "Bearer", "id_token": jwt.encode(claims, CLIENT_SECRET)})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def running_provider(settings, monkeypatch):
    """Also sets the site up for it, from the environment as an operator would."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.url, server.is_down = f"http://127.0.0.1:{server.server_port}", False
        server.person = {"sub": "42", "preferred_username": "zoe", "email": "zoe@example.org", "email_verified": True}
        server.person["name"] = "Zoe Quill"
        variables = {"ISSUER": server.url, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET, "NAME": "Campus"}
        for name, value in variables.items():
            monkeypatch.setenv(f"SECONDTHOUGHT_OIDC_{name}", value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        settings.SOCIALACCOUNT_PROVIDERS = runpy.run_path(accounts.__file__)["SOCIALACCOUNT_PROVIDERS"]
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
