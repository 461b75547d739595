"""Skill rolls."""
