<odoo>
    <record id="purchase_form" model="ir.ui.view">
        <field name="model">purchase.order</field>
        <field name="inherit_id" ref="purchase.purchase_order_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='order_line']/list/field[@name='product_qty']" position="before">
                <field name="shelfcast_reason" column_invisible="not parent.shelfcast_key" width="300px" class="text-muted"/>
            </xpath>
            <field name="origin" position="after">
                <field name="shelfcast_key" invisible="not shelfcast_key"/>
            </field>
        </field>
    </record>

    <record id="transfer_form" model="ir.ui.view">
        <field name="model">stock.picking</field>
        <field name="inherit_id" ref="stock.view_picking_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='move_ids']/list/field[@name='product_uom_qty']" position="before">
                <field name="shelfcast_reason" column_invisible="not parent.shelfcast_key" width="300px" class="text-muted"/>
            </xpath>
            <field name="origin" position="after">
                <field name="shelfcast_key" invisible="1"/>
            </field>
        </field>
    </record>
</odoo>
