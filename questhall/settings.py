"""Every setting has a working default. docs/hosting.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from questhall.data_dir import data_dir, stored_secret_key
from questhall.environment import database_settings, discord_public_key, mail_settings, metrics_token, public_origin
from rules.dice import roll_die

env = environ.Env()

DATA_DIR = data_dir()
SECRET_KEY = env.str("QUESTHALL_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
DEBUG = env.bool("QUESTHALL_DEBUG", False)
THROTTLE = env.str("QUESTHALL_THROTTLE", "on").lower() != "off"
# `serve` sets it. Without it the demo's accounts can't be used, whatever the database holds.
DEMO = env.bool("QUESTHALL_DEMO", False)
# Tests put loaded dice here.
ROLL_DIE = roll_die

# The wheel carries the templates and static files inside the package; a clone has them beside it.
_PACKAGE = Path(__file__).parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Mail

MAIL_CONFIGURED = bool(env.str("EMAIL_URL", ""))
if MAIL_CONFIGURED:
    vars().update(mail_settings(env.str("EMAIL_URL")))
FORECAST_PROCESSES = max(env.int("QUESTHALL_FORECAST_PROCESSES", 2), 0)
DEFAULT_FROM_EMAIL = env.str("QUESTHALL_FROM_EMAIL", "questhall@localhost")

# Push

PUSH_HOSTS = [host.strip() for host in env.list("QUESTHALL_PUSH_HOSTS", default=[]) if host.strip()]

# Addresses

_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
if env.str("QUESTHALL_URL", ""):
    PUBLIC_URL, _HOST = public_origin(env.str("QUESTHALL_URL"))
    ALLOWED_HOSTS, CSRF_TRUSTED_ORIGINS = [_HOST, *_LOOPBACK], [PUBLIC_URL]
else:
    PUBLIC_URL = ""
    # A reset link is built from the Host header, so a site that sends mail can't accept just any.
    ALLOWED_HOSTS = _LOOPBACK if MAIL_CONFIGURED else ["*"]
WEBHOOK_HOSTS = [host.strip() for host in env.list("QUESTHALL_WEBHOOK_HOSTS", default=[]) if host.strip()]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Slash commands

DISCORD_PUBLIC_KEY = discord_public_key(env.str("QUESTHALL_DISCORD_PUBLIC_KEY", ""))
DISCORD_API_URL = env.str("QUESTHALL_DISCORD_API_URL", "").rstrip("/") or "https://discord.com/api/v10"

# Database

_DIRECT_URL = env.str("QUESTHALL_DIRECT_DATABASE_URL", "")
DATABASES = {"default": database_settings(env.str("DATABASE_URL", ""), DATA_DIR, _DIRECT_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# The limits on new accounts and on mail are counted here, so that every worker sees the same count.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "questhall_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
BIN_LIFETIME = timedelta(days=30)
DELIVERY_LIFETIME = timedelta(days=7)
EVENT_LIFETIME = timedelta(days=7)
KEY_LIFETIME = timedelta(days=7)

# The site

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "questhall.accounts",
    "questhall.deliveries",
    "questhall.http",
    "questhall.jobs",
    "questhall.live",
    "questhall.notifications",
    "questhall.upkeep",
    "sheets",
    "campaigns",
    "questhall.discord",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "questhall.static_files.StaticFilesMiddleware",
    "questhall.http.compression.CompressionMiddleware",
    "questhall.offline.middleware.label_replies",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "questhall.http.body_limits.refuse_oversized",
    "questhall.http.throttles.limit_each_client",
    "axes.middleware.AxesMiddleware",
    "questhall.http.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "questhall.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "questhall.http.jinja.environment",
            "context_processors": ["questhall.http.jinja.one_csrf_input"],
        },
    },
    # For the admin and the API's documentation page.
    {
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
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "questhall.static_files.Storage"}}
# Pages use the hashed names. The plain ones are served from where they are.
WHITENOISE_KEEP_ONLY_HASHED_FILES = WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
CSRF_FAILURE_VIEW = "questhall.pages.form_expired"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "questhall.monitoring.plain_log.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

# Monitoring

METRICS_TOKEN = metrics_token(env.str("QUESTHALL_METRICS_TOKEN", ""))
_LOG_FORMAT = env.str("QUESTHALL_LOG_FORMAT", "").lower() or "plain"
if _LOG_FORMAT not in ("plain", "json"):
    raise ImproperlyConfigured("QUESTHALL_LOG_FORMAT must be plain or json.")
JSON_LOGS = _LOG_FORMAT == "json"
if JSON_LOGS:
    LOGGING["formatters"] = {"json": {"()": "questhall.monitoring.logs.Formatter"}}
    LOGGING["handlers"]["console"]["formatter"] = "json"
    LOGGING["loggers"] |= {
        "questhall": {"level": "INFO"},
        "uvicorn": {"handlers": [], "level": "INFO", "propagate": True},
        # Its lines have whole addresses, and some of those are secret.
        "uvicorn.access": {"handlers": [], "propagate": False},
    }

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "questhall.accounts.backends.AccountBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "questhall.accounts.sessions"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "front"
LOGOUT_REDIRECT_URL = "front"
GUEST_LIFETIME = timedelta(days=7)
SIGN_UP = env.str("QUESTHALL_SIGN_UP", "").lower() or "open"
if SIGN_UP not in ("open", "invite", "closed"):
    raise ImproperlyConfigured("QUESTHALL_SIGN_UP must be open, invite or closed.")

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By name and address together, so that a stranger can't lock someone out of their own account.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_USERNAME_CALLABLE = "questhall.accounts.backends.attempted_username"
AXES_LOCKOUT_CALLABLE = "questhall.accounts.backends.locked_out"

# The API

# Other sites use tokens. Cookies are never allowed across origins.
CORS_ALLOWED_ORIGINS = [origin.strip().rstrip("/") for origin in env.list("QUESTHALL_CORS_ORIGINS", default=[])]
CORS_URLS_REGEX = "^/api/"
CORS_ALLOW_HEADERS = [
    "accept",
    "authorization",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-none-match",
    "last-event-id",
]
CORS_EXPOSE_HEADERS = ["content-disposition", "etag", "retry-after", "x-request-id"]

KNOX_TOKEN_MODEL = "accounts.ApiToken"
# Its migrations would make a table for the model that this one replaces.
MIGRATION_MODULES = {"knox": None}
REST_KNOX = {"TOKEN_MODEL": KNOX_TOKEN_MODEL, "TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "questhall.accounts.authentication.BearerAuthentication",
        "questhall.accounts.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "questhall.http.errors.api_error",
    "URL_FORMAT_OVERRIDE": None,
    # uvicorn has already applied the X-Forwarded-For of a proxy that it trusts.
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Questhall",
    "DESCRIPTION": (
        "Game rules without signing in, and characters and campaigns with a token. Get one from `POST auth/token/`, "
        "and send it as `Authorization: Bearer TOKEN`, or give it to **Authorize** here. A list is `results` and "
        "`next`, the address of its next page. A refusal is `code` and `message`. What you may not see is a 404."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
    "DEFAULT_GENERATOR_CLASS": "questhall.routes.openapi.CachedGenerator",
}
