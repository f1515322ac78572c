#pragma once

#include <QObject>
#include <QtQml/qqmlregistration.h>

/// Declares a member of a Q_GADGET and the property through which QML reads it, under one name.
///
/// qmllint 6.4 finds our own types only by their full names, and checks no name that follows `?.` or `[…]`. So a value
/// that can be absent is blank and has `exists`, and QML puts a list's element into a typed property before using it.
/// A Repeater keeps its items only while its list compares equal, which takes an `operator==` on the elements.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#define JOBGATE_FIELD(Type, name)                                                                                      \
    Q_PROPERTY(Type name MEMBER name CONSTANT)                                                                         \
public:                                                                                                                \
    Type name = {}
// NOLINTEND(bugprone-macro-parentheses)
