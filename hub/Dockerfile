# One learner's server, for a hub that starts containers. From the top of the checkout:
#   docker build -f hub/Dockerfile -t shrinkage .
FROM python:3.13-slim
COPY pyproject.toml README.md LICENSE /tmp/course/
COPY src /tmp/course/src
COPY lessons /tmp/course/lessons
COPY notebooks /tmp/course/notebooks
ARG HUB=jupyterhub
RUN pip install --no-cache-dir "/tmp/course[hub]" "$HUB" && useradd --create-home --uid 1000 jovyan
USER 1000
WORKDIR /home/jovyan
ENV OMP_NUM_THREADS=1
CMD ["shrinkage", "lab", "--hub"]
