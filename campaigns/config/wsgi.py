import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from campaigns.config.connections import close_with_thread
from campaigns.config.content_type import always_utf8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.config.settings")

application = always_utf8(get_wsgi_application())
connection_created.connect(close_with_thread)

# All that is loaded by now lasts as long as the process. Left for the collector to search
# through, it would hold up some request by a tenth of a second every so often.
import_module(settings.ROOT_URLCONF)
gc.freeze()
