FROM python:3.12-slim
RUN useradd --create-home builder
USER builder
WORKDIR /home/builder/storefront
COPY --chown=builder payments payments
COPY --chown=builder data data
CMD ["sh", "-c", "python3 -m unittest payments/tests/*.py data/tests/*.py"]
