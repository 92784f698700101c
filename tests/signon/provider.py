"""A real OpenID Connect provider, django-oauth-toolkit: `python provider.py FOLDER PORT CALLBACK PASSWORD`.

It has one person, `wang`, whose groups are the lines of FOLDER/groups.
"""

import sys
from pathlib import Path

import django
import waitress
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

folder, port, callback, password = Path(sys.argv[1]), *sys.argv[2:]
key = rsa.generate_private_key(65537, 2048).private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
)
LOGIN = (
    '<link rel=icon href="data:,"><form method=post>{% csrf_token %}{{ form }}<button>Go on</button></form>'
)
settings.configure(
    SECRET_KEY="provider",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    SESSION_COOKIE_NAME="provider_session",  # Cookies know no port.
    CSRF_COOKIE_NAME="provider_csrf",
    LOGIN_URL="/login/",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    INSTALLED_APPS=[
        "django.contrib.auth",
        "django.contrib.contenttypes",
        "django.contrib.sessions",
        "oauth2_provider",
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "provider.sqlite3"}},
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "loaders": [("django.template.loaders.locmem.Loader", {"registration/login.html": LOGIN})]
            },
        }
    ],
    OAUTH2_PROVIDER={
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": key.decode(),
        "OAUTH2_VALIDATOR_CLASS": f"{__name__}.Validator",
        "SCOPES": dict.fromkeys(["openid", "profile", "offline_access"], ""),
    },
)
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.contrib.auth.views import LoginView  # noqa: E402
from django.urls import include, path  # noqa: E402
from oauth2_provider.models import Application  # noqa: E402
from oauth2_provider.oauth2_validators import OAuth2Validator  # noqa: E402


class Validator(OAuth2Validator):
    oidc_claim_scope = None

    def get_additional_claims(self, request):
        groups = (folder / "groups").read_text().split()
        return {"preferred_username": request.user.username, "name": "Wang Lei", "groups": groups}


urlpatterns = [path("login/", LoginView.as_view()), path("", include("oauth2_provider.urls"))]
call_command("migrate", verbosity=0)
User.objects.create_user("wang", password=password)
Application.objects.create(
    client_id="fabeval",
    client_secret="a-client-secret",
    client_type="confidential",
    authorization_grant_type="authorization-code",
    algorithm="RS256",
    redirect_uris=callback,
    skip_authorization=True,
)
waitress.serve(get_wsgi_application(), host="127.0.0.1", port=int(port))
