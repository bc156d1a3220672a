# Build from the top of the checkout: docker build --file deploy/Dockerfile --tag docuclear .
FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY docuclear docuclear
COPY docuclear_app docuclear_app
COPY docuclear_dagster docuclear_dagster
RUN python -m venv /opt/docuclear \
    && /opt/docuclear/bin/pip install --no-cache-dir --constraint requirements.txt '.[office]'

FROM python:3.13-slim
# Tesseract's English data lets DocuClear read scans.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr-eng \
    && rm -r /var/lib/apt/lists/*
RUN useradd --uid 1000 --no-create-home docuclear && install --directory --owner docuclear /srv/docuclear
COPY --from=build /opt/docuclear /opt/docuclear
ENV PATH=/opt/docuclear/bin:$PATH DOCUCLEAR_HOME=/srv/docuclear HOME=/tmp
USER docuclear
WORKDIR /srv/docuclear
ENTRYPOINT ["docuclear"]
CMD ["service", "daemon"]
