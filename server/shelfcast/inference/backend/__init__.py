"""Triton's backend for our models: `instances` and `api` run inside Triton, and the rest in its workers.

Triton's own copies of OpenSSL and other libraries take the place of any loaded after them, which crashes.
So the part inside it uses little more than ctypes and pickle, and each model gets a process of its own.
"""
