"""Tournaments: knock-outs and round robins that run themselves."""
