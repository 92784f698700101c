FROM python:3.11-slim-bookworm AS wheels
WORKDIR /source
COPY . .
RUN pip wheel --no-cache-dir --constraint requirements-dev.txt --wheel-dir /wheelhouse ".[team,ldap,oidc,secsgem]"

FROM python:3.11-slim-bookworm
# For `fabeval backup` and `restore`. Its version is that of the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=wheels,source=/wheelhouse,target=/wheelhouse \
    pip install --no-cache-dir --no-index --find-links /wheelhouse "fabeval[team,ldap,oidc,secsgem]"
RUN useradd --uid 10001 --user-group --create-home --home-dir /var/lib/fabeval fabeval
ENV FABEVAL_HOME=/var/lib/fabeval PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /var/lib/fabeval
EXPOSE 8000
CMD ["fabeval", "serve", "--host", "0.0.0.0", "--port", "8000"]
