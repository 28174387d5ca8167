FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY rules rules
RUN pip install --no-cache-dir -c constraints.txt .

RUN useradd --system --uid 10001 dramaturge && install -d -o dramaturge -m 700 /data
USER dramaturge
WORKDIR /data
VOLUME /data
ENV DRAMATURGE_DB=/data/dramaturge.db

CMD ["dramaturge", "run", "--stay-up"]
