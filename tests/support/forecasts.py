"""A stand-in for the forecasts' queue, which a test empties when it chooses."""

from campaigns.config.celery import app
from campaigns.services import forecasts


class Worker:
    def __init__(self, monkeypatch):
        self.jobs = []
        monkeypatch.setattr(forecasts, "current_app", self)

    def send_task(self, name, args):
        app.loader.import_default_modules()
        self.jobs.append((app.tasks[name], args))

    def work(self):
        while self.jobs:
            task, args = self.jobs.pop(0)
            task.run(*args)
