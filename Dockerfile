# Any Debian-like image with Python 3.11 or later will do.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
COPY . /src
RUN python3 -m venv /opt/undercard && /opt/undercard/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM ${BASE}
RUN useradd --uid 10001 undercard && install -d -o undercard -g undercard -m 700 /data
COPY --from=build /opt/undercard /opt/undercard
ENV PATH=/opt/undercard/bin:$PATH UNDERCARD_DATABASE=/data/undercard.db
USER undercard
WORKDIR /data
VOLUME /data
ENTRYPOINT ["undercard"]
CMD ["run"]
