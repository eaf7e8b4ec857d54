import { Menu } from "@base-ui/react/menu";
import type { MenuItem } from "./Menu";

interface Props {
  label: string;
  anchor: HTMLElement;
  items: MenuItem[];
  onClose: () => void;
}

export default function MenuPopup({ label, anchor, items, onClose }: Props) {
  return (
    <Menu.Root open onOpenChange={(open) => open || onClose()}>
      <Menu.Portal container={anchor.closest("dialog") ?? document.body}>
        <Menu.Positioner
          className="menu-positioner"
          anchor={anchor}
          align="end"
          sideOffset={4}
          positionMethod="fixed"
        >
          <Menu.Popup className="menu" aria-label={label} finalFocus={false}>
            {items.map(({ label, icon: Icon, danger, disabled, onSelect }) => (
              <Menu.Item
                key={label}
                className={`menu-item row ${danger ? "danger" : ""}`}
                disabled={disabled}
                onClick={onSelect}
              >
                {Icon && <Icon aria-hidden />}
                {label}
              </Menu.Item>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
