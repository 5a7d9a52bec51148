"""What is the same in every install."""

from csp.constants import NONE, SELF

from .assets import ASSETS_DIR

INSTALLED_APPS = [
    "campaigns",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
]

MIDDLEWARE = [
    "campaigns.config.proxy.public_address",
    "campaigns.config.proxy.client_address",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",  # above WhiteNoise, for static files too
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.config.middleware.no_store",  # below WhiteNoise, so static files may be kept
    "csp.middleware.CSPMiddleware",
    "campaigns.config.middleware.OutageMiddleware",
    "campaigns.config.middleware.ScreeningMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.config.long_requests.LongRequestMiddleware",
]

CSRF_FAILURE_VIEW = "campaigns.config.proxy.csrf_failure"
MESSAGE_STORAGE = "campaigns.config.message_storage.FallbackStorage"

ROOT_URLCONF = "campaigns.urls"
WSGI_APPLICATION = "campaigns.config.wsgi.application"

TEMPLATES = [
    {
        # The product's own pages: Jinja draws a board several times faster.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"environment": "campaigns.config.jinja.environment"},
    },
    {
        # The admin.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

MAX_REQUEST_BYTES = 64 * 2**20

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django's warnings quote the paths of refused requests, and some paths are secret links.
        "django": {"handlers": [], "level": "ERROR"},
        "urllib3": {"level": "ERROR"},  # its warnings quote webhook addresses
        "waitress.queue": {"level": "ERROR"},
    },
}

DATA_UPLOAD_MAX_NUMBER_FIELDS = 1100  # deleting a full catalog posts a field for each entry

AUTH_USER_MODEL = "campaigns.User"

TIME_ZONE = "UTC"
USE_I18N = False
