# From the project's root: docker build --file deploy/Dockerfile --tag secondthought .
FROM python:3.13-slim AS build
RUN python -m venv /opt/secondthought
COPY . /source
RUN /opt/secondthought/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[meaning]"

FROM python:3.13-slim
COPY --from=build /opt/secondthought /opt/secondthought
RUN useradd --uid 10001 --no-create-home --home-dir /data secondthought \
    && install --directory --owner secondthought --mode 700 /data
ENV PATH=/opt/secondthought/bin:$PATH SECONDTHOUGHT_DATA_DIR=/data PYTHONUNBUFFERED=1
USER secondthought
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["secondthought"]
CMD ["serve", "--host", "0.0.0.0"]
