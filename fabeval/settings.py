"""Everything that differs between installations comes from the environment."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.functional import lazy

from fabeval import environment
from fabeval.home import HOME, secret_key

PACKAGE = Path(__file__).resolve().parent


LOOPBACK = "127.0.0.1,localhost,::1"

FABEVAL_HOME = HOME
FABEVAL_AGENT_HOSTS = environment.items("FABEVAL_AGENT_HOSTS", LOOPBACK)
FABEVAL_CHECKS = environment.items("FABEVAL_CHECKS")
FABEVAL_VOCABULARY = [Path(path) for path in environment.items("FABEVAL_VOCABULARY")]
FABEVAL_SHARD_CONCURRENCY = environment.number("FABEVAL_SHARD_CONCURRENCY", 100)
FABEVAL_LEASE_SECONDS = environment.number("FABEVAL_LEASE_SECONDS", 10)
FABEVAL_WORKERS = environment.number("FABEVAL_WORKERS", 1, least=0)
FABEVAL_SECOND_PERSON = os.environ.get("FABEVAL_SECOND_PERSON") != "off"
FABEVAL_JUDGE = os.environ.get("FABEVAL_JUDGE", "")
FABEVAL_CHECKPOINTS = os.environ.get("FABEVAL_CHECKPOINTS")
FABEVAL_ALERTS = environment.prefixed("FABEVAL_ALERT_")
FABEVAL_ROLLBACK_HOOK = os.environ.get("FABEVAL_ROLLBACK_HOOK", "").strip()
FABEVAL_PROJECT_HOOKS = environment.prefixed("FABEVAL_ROLLBACK_HOOK_")

FABEVAL_LDAP_URL = environment.sign_on("FABEVAL_LDAP_URL", "ldap3", needs="FABEVAL_LDAP_BASE")
FABEVAL_LDAP_BASE = os.environ.get("FABEVAL_LDAP_BASE", "")
FABEVAL_LDAP_BIND_DN = os.environ.get("FABEVAL_LDAP_BIND_DN", "")
FABEVAL_LDAP_PASSWORD = os.environ.get("FABEVAL_LDAP_PASSWORD", "")
FABEVAL_LDAP_CA = os.environ.get("FABEVAL_LDAP_CA", "")
FABEVAL_OIDC_ISSUER = environment.sign_on("FABEVAL_OIDC_ISSUER", "authlib", needs="FABEVAL_OIDC_CLIENT_ID")
FABEVAL_OIDC_CLIENT_ID = os.environ.get("FABEVAL_OIDC_CLIENT_ID", "")
FABEVAL_OIDC_SECRET = os.environ.get("FABEVAL_OIDC_SECRET", "")
FABEVAL_OIDC_SCOPES = os.environ.get("FABEVAL_OIDC_SCOPES") or "openid profile offline_access"
FABEVAL_OIDC_GROUPS_CLAIM = os.environ.get("FABEVAL_OIDC_GROUPS_CLAIM") or "groups"
FABEVAL_SIGNON_CHECK_SECONDS = environment.number("FABEVAL_SIGNON_CHECK_SECONDS", 900)

# Made on first use, so that commands that need no database leave no file behind.
SECRET_KEY = os.environ.get("FABEVAL_SECRET_KEY") or lazy(secret_key, str)()
FABEVAL_ALLOWED_HOSTS = environment.items("FABEVAL_ALLOWED_HOSTS")
FABEVAL_URL = environment.site_url()  # Where others reach the site.
ALLOWED_HOSTS = [*FABEVAL_ALLOWED_HOSTS, "127.0.0.1", "localhost", "[::1]"]
if _site_host := urlsplit(FABEVAL_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_site_host}]" if ":" in _site_host else _site_host)

# An https address means that a proxy ends TLS, and says so in X-Forwarded-Proto.
FABEVAL_TLS = urlsplit(FABEVAL_URL).scheme == "https"
FABEVAL_TRUSTED_PROXY = os.environ.get("FABEVAL_TRUSTED_PROXY") or "127.0.0.1"
if FABEVAL_TLS:
    SECURE_SSL_HOST = urlsplit(FABEVAL_URL).netloc
    CSRF_TRUSTED_ORIGINS = [f"https://{SECURE_SSL_HOST}"]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)/?$"]
    SECURE_HSTS_SECONDS = 365 * 86_400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "fabeval",
    "runs.releases",
    "runs.operation",
    "runs.alerts",
    "runs.operation.schedules",
    "runs",
    "runs.gateway",
    "runs.reviews",
    "runs.tuning",
    "agents",
    "cases",
    "audit",
    "fabeval.apps.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "fabeval.middleware.request_log",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "fabeval.middleware.optional_api_slash",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "audit.browsing.project_of_the_viewer",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "runs.reviews.middleware.lead_experts_home",
    "fabeval.middleware.viewer_time_zone",
    "fabeval.middleware.content_security_policy",
    "fabeval.middleware.UnstorableValues",
]
ROOT_URLCONF = "fabeval.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["audit.templatetags.shown"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "audit.browsing.header_context",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # No `collectstatic` step.

DATABASES: dict[str, Any] = {
    "default": environment.database()
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "fabeval.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock as their transaction begins, instead of failing halfway through it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = os.environ.get("FABEVAL_SERVER_SIDE_CURSORS") == "off"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SIMPLE_HISTORY_HISTORY_CHANGE_REASON_USE_TEXT_FIELD = True
SIMPLE_HISTORY_DATE_INDEX = False

AUDIT_FIND_VERSION = "agents.versions.find_version"  # The trail knows no app above it.
AUTH_USER_MODEL = "audit.User"
AUTHENTICATION_BACKENDS = ["audit.signin.PasswordBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
SESSION_COOKIE_AGE = 12 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 100 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # Each draft that is approved in bulk is one.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

LANGUAGE_CODE = environment.LANGUAGE
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["audit.api.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["audit.api.RolePermission"],
    "DEFAULT_PAGINATION_CLASS": "audit.api.Pagination",
    "DEFAULT_PARSER_CLASSES": [
        "audit.api.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "audit.schema.Schema",
    "EXCEPTION_HANDLER": "audit.api.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "fabeval",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"VersionStatusEnum": "agents.models.Status"},
}

# The database is the queue and a message is only a wake-up, so a broker may lose or repeat any of them.
CELERY_BROKER_URL = environment.broker_url()
FABEVAL_EMBEDDED_WORKER = CELERY_BROKER_URL.startswith("memory://")
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05} if FABEVAL_EMBEDDED_WORKER else {}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = os.environ.get("FABEVAL_QUEUE") or "fabeval"
CELERY_TASK_ACKS_LATE = True  # Or a busy worker would hold a message that an idle one could take.
CELERY_IMPORTS = ["runs.triage.judge.jobs"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CONCURRENCY = environment.number("FABEVAL_WORKER_SLOTS", 4)
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

FABEVAL_JSON_LOGS = os.environ.get("FABEVAL_LOGS", "").lower() == "json"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "fabeval.logs.Json" if FABEVAL_JSON_LOGS else "fabeval.logs.Plain"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "fabeval": {"level": "INFO" if FABEVAL_JSON_LOGS else "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
