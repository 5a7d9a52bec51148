from django.conf import settings
from django.urls import path

from campaigns.views import bundles

urlpatterns = [
    path(f"bundles/{settings.STATIC_VERSION}/<file>", bundles.bundle, name="bundle"),
]
