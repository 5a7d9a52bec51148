"""Using a real install's pages without a browser."""

import re

import requests

from tests.faults.game import staged


def new_visitor():
    visitor = requests.Session()
    visitor.trust_env = False  # loopback is never behind the shell's proxy
    return visitor


def submit(visitor, url, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', visitor.get(url).text)[1]
    origin = "/".join(url.split("/")[:3])
    return visitor.post(url, {"csrfmiddlewaretoken": token, **fields}, headers={"Origin": origin})


def sample_campaign(install):
    """Its id, and the fields that sign its GM in."""
    demo = staged(install)[0].demo
    return demo["campaign"], {"login": demo["gm"]["username"], "password": demo["gm"]["password"]}


def export_statuses(visitor, site, campaign):
    paths = ("", "campaign.json", "journal.md", "journal.csv")
    urls = (f"{site.url}/c/{campaign}/settings/export/{path}" for path in paths)
    return [visitor.get(url, allow_redirects=False).status_code for url in urls]
