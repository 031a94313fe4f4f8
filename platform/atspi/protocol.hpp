#pragma once

#include <atspi/atspi-constants.h>

#include "platform/atspi/bus.hpp"

// The methods and properties of AT-SPI that Offstage uses.

namespace offstage::atspi {

namespace accessible {
inline constexpr const char* interface = "org.a11y.atspi.Accessible";
inline constexpr Method name{interface, "Name"};
inline constexpr Method description{interface, "Description"};
inline constexpr Method parent{interface, "Parent"};
inline constexpr Method child_count{interface, "ChildCount"};
inline constexpr Method children{interface, "GetChildren"};
inline constexpr Method child_at{interface, "GetChildAtIndex", "i"};
inline constexpr Method index{interface, "GetIndexInParent"};
inline constexpr Method role{interface, "GetRole"};
inline constexpr Method state{interface, "GetState"};
inline constexpr Method relations{interface, "GetRelationSet"};
inline constexpr Method attributes{interface, "GetAttributes"};
}  // namespace accessible

namespace action {
inline constexpr const char* interface = "org.a11y.atspi.Action";
inline constexpr Method count{interface, "NActions"};
inline constexpr Method name{interface, "GetName", "i"};
inline constexpr Method key_binding{interface, "GetKeyBinding", "i"};
inline constexpr Method perform{interface, "DoAction", "i"};
}  // namespace action

namespace component {
inline constexpr const char* interface = "org.a11y.atspi.Component";
inline constexpr Method extents{interface, "GetExtents", "u"};
inline constexpr Method at_point{interface, "GetAccessibleAtPoint", "iiu"};
inline constexpr Method grab_focus{interface, "GrabFocus"};
inline constexpr Method scroll_to{interface, "ScrollTo", "u"};
}  // namespace component

namespace text {
inline constexpr const char* interface = "org.a11y.atspi.Text";
inline constexpr Method length{interface, "CharacterCount"};
inline constexpr Method caret{interface, "CaretOffset"};
inline constexpr Method set_caret{interface, "SetCaretOffset", "i"};
inline constexpr Method between{interface, "GetText", "ii"};
inline constexpr Method string_at{interface, "GetStringAtOffset", "iu"};
inline constexpr Method selection{interface, "GetSelection", "i"};
inline constexpr Method add_selection{interface, "AddSelection", "ii"};
inline constexpr Method replace{"org.a11y.atspi.EditableText", "SetTextContents", "s"};
inline constexpr Method insert{"org.a11y.atspi.EditableText", "InsertText", "isi"};
inline constexpr Method erase{"org.a11y.atspi.EditableText", "DeleteText", "ii"};
}  // namespace text

namespace value {
inline constexpr const char* interface = "org.a11y.atspi.Value";
inline constexpr Method current{interface, "CurrentValue"};
inline constexpr Method minimum{interface, "MinimumValue"};
inline constexpr Method maximum{interface, "MaximumValue"};
}  // namespace value

namespace table {
inline constexpr const char* interface = "org.a11y.atspi.Table";
inline constexpr Method columns{interface, "NColumns"};
inline constexpr Method cell_at{interface, "GetAccessibleAt", "ii"};
inline constexpr Method header{interface, "GetColumnHeader", "i"};
}  // namespace table

inline constexpr Method select_child{"org.a11y.atspi.Selection", "SelectChild", "i"};
inline constexpr Method selected_child{"org.a11y.atspi.Selection", "GetSelectedChild", "i"};
inline constexpr Method document_attribute{"org.a11y.atspi.Document", "GetAttributeValue", "s"};
inline constexpr Method link_address{"org.a11y.atspi.Hyperlink", "GetURI", "i"};
inline constexpr Method set_property{"org.freedesktop.DBus.Properties", "Set", "ssv"};

inline constexpr const char* root_path = "/org/a11y/atspi/accessible/root";

}  // namespace offstage::atspi
